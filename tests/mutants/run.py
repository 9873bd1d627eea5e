#!/usr/bin/env python3
"""Plants each fault in a copy of the sources, and says what catches it. docs/harness.md has the rules.

usage: run.py BUILD_FOLDER [--rotation | MUTANT...]
"""

import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True

import checks
from mutant import ROOT, Build, Mutant, MutatedBuild, read_mutant

HERE = Path(__file__).resolve().parent
ROTATION_OF_RULES, ROTATION_OF_SOLVER = 2, 1


@dataclass
class Outcome:
    failures: dict[str, str]  # what each check that was tried found
    problem: str = ""  # why the mutant does not count as caught


def check_rules(build: Build | MutatedBuild, vectors: list[dict[str, Any]], with_proofs: bool) -> dict[str, str]:
    judge = build.program("mutant_judge")
    failures = {"proofs": checks.failed_guarantees(judge, "proofs")} if with_proofs else {}
    failures["properties"] = checks.failed_guarantees(judge, "properties")
    failures["scenarios"] = checks.failed_scenario(build.program("rules_tests"))
    failures["vectors"] = checks.failed_vector(build.program("muster"), vectors)
    return failures


def judge_in_rules(mutant: Mutant, mutated: MutatedBuild, vectors: list[dict[str, Any]]) -> Outcome:
    # The proofs are only about the kernel, so no other fault can show in them.
    failures = check_rules(mutated, vectors, with_proofs=mutant.in_kernel)
    if not mutant.breaks_guarantee:
        return Outcome(failures, "" if any(failures.values()) else "SURVIVED")
    missed = [check for check in ("proofs", "properties") if failures.get(check) == ""]
    return Outcome(failures, f"SURVIVED the {' and the '.join(missed)}" if missed else "")


def judge_in_solver(mutant: Mutant, mutated: MutatedBuild) -> Outcome:
    tests = mutated.program("solver_tests")
    failed = checks.first_failed_test(tests, mutant.first_tests) if mutant.first_tests else ""
    failed = failed or checks.first_failed_test(tests, "*")
    if not failed:
        return Outcome({}, "SURVIVED")
    if checks.first_failed_test(mutated.build.program("solver_tests"), failed):
        return Outcome({}, f"NOT JUDGED: {failed} fails without the mutant too")
    return Outcome({"solver tests": failed})


def try_mutant(mutant: Mutant, build: Build, vectors: list[dict[str, Any]]) -> Outcome:
    with tempfile.TemporaryDirectory(prefix=f"{mutant.name}-") as scratch:
        try:
            mutated = MutatedBuild(build, mutant, Path(scratch))
            return judge_in_solver(mutant, mutated) if mutant.in_solver else judge_in_rules(mutant, mutated, vectors)
        except subprocess.CalledProcessError:
            return Outcome({}, "NOT JUDGED: it does not apply or does not build")


def in_rotation(mutants: list[Mutant]) -> list[Mutant]:
    """A few mutants, drawn with the commit's hash as the seed, so that one commit always gets the same ones."""
    draw = random.Random(subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True))
    of_solver = draw.sample([mutant for mutant in mutants if mutant.in_solver], ROTATION_OF_SOLVER)
    return of_solver + draw.sample([mutant for mutant in mutants if not mutant.in_solver], ROTATION_OF_RULES)


def chosen_mutants(arguments: list[str]) -> list[Mutant]:
    mutants = {patch.stem: read_mutant(patch) for patch in sorted(HERE.glob("*.patch"))}
    if arguments == ["--rotation"]:
        return in_rotation(list(mutants.values()))
    for name in arguments:
        if name not in mutants:
            sys.exit(f"there is no mutant `{name}` in {HERE}")
    return [mutants[name] for name in arguments or mutants]


def main() -> int:
    mutants = chosen_mutants(sys.argv[2:])
    build = Build(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        vectors = checks.sound_vectors(build.program("muster"), Path(folder))
    if of_rules := [mutant for mutant in mutants if not mutant.in_solver]:
        for check, failure in check_rules(build, vectors, any(mutant.in_kernel for mutant in of_rules)).items():
            if failure:
                sys.exit(f"the {check} fail without any mutant: {failure}")

    caught = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for mutant, outcome in zip(mutants, pool.map(lambda mutant: try_mutant(mutant, build, vectors), mutants)):
            caught += not outcome.problem
            lines = [f"  {check + ':':14}{failure}" for check, failure in outcome.failures.items() if failure]
            print(f"{mutant.name}: {outcome.problem or 'caught'}", *lines, sep="\n", flush=True)
    print(f"{caught} of {len(mutants)} mutants were caught")
    return 0 if caught == len(mutants) else 1


if __name__ == "__main__":
    sys.exit(main())
