"""The checks that can catch a mutant. Each returns what failed, or an empty string.

A crash, a stray exception or a run without end catches nothing: a check must be seen to fail.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from mutant import ROOT

PACKS = [ROOT / "content/packs/baseline.json", *(ROOT / f"tests/mutants/{name}.json" for name in ("everything", "additions", "directors"))]
LONGEST_RUN_S = 600
# The solver throws this when a witness beats its bound. That is a check of the solver's model, not a crash.
BEATEN_BOUND = re.compile(r"C\+\+ exception(?=.*witness)(?=.*bound)", re.DOTALL | re.IGNORECASE)
# The rules stop with this when a guard of the kernel fails. That too is a check.
FAILED_GUARD = re.compile(r"internal error: (the guard of \S+) does not hold")


def run(*command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["timeout", str(LONGEST_RUN_S), *command], input=stdin, capture_output=True, text=True, errors="replace", check=False
    )


def note_crash(program: Path, what: str, result: subprocess.CompletedProcess[str]) -> None:
    print(f"{program}: {what} ended with status {result.returncode}: {result.stderr.strip()}", file=sys.stderr)


def failed_guarantees(judge: Path, by: str) -> str:
    """`by` is `proofs` or `properties`."""
    result = run(judge, by, *PACKS)
    if by == "properties" and (guard := FAILED_GUARD.search(result.stderr)):
        return guard[1]
    if result.returncode != 0:
        note_crash(judge, f"the {by}", result)
    return result.stdout.strip()


def shows_failure(output: str) -> bool:
    """Whether the output of one GoogleTest test has a failure that counts as a catch."""
    failures = re.split(r"^.*: Failure\n", output, flags=re.MULTILINE)[1:]
    return any(BEATEN_BOUND.match(text) or not re.match(r"(Unknown )?C\+\+ exception", text) for text in failures)


def first_failed_test(program: Path, pattern: str) -> str:
    """Runs the tests that the GoogleTest filter picks, until one fails. After a crash it goes on with the rest."""
    while True:
        result = run(program, "--gtest_fail_fast", "--gtest_color=no", f"--gtest_filter={pattern}")
        parts = re.split(r"^\[ RUN +\] (\S+)\n", result.stdout, flags=re.MULTILINE)
        tests, outputs = parts[1::2], parts[2::2]
        for test, output in zip(tests, outputs):
            if shows_failure(output):
                return test
        if result.returncode == 0 or not tests:
            return ""
        note_crash(program, tests[-1], result)
        pattern += (":" if "-" in pattern else "-") + ":".join(tests)


def failed_scenario(rules_tests: Path) -> str:
    return first_failed_test(rules_tests, "*/Scenario.*").rpartition("/")[2]


def sound_vectors(muster: Path, folder: Path) -> list[dict[str, Any]]:
    """The vectors as the sound program writes them. The test Vectors.ArePinned holds them to their released hashes."""
    subprocess.run([muster, "vectors", folder], stdout=subprocess.DEVNULL, check=True)
    return [json.loads(file.read_text()) for file in sorted(folder.rglob("*.json"))]


def failed_vector(muster: Path, suites: list[dict[str, Any]]) -> str:
    """Has the program answer the vectors as a port would, and compares each reply with the recorded one."""
    for suite in suites:
        exchanges = [(case["name"], exchange) for case in suite["cases"] for exchange in case["exchanges"]]
        result = run(muster, "conform", "--serve", stdin="".join(json.dumps(one["ask"]) + "\n" for _, one in exchanges))
        for (name, exchange), line in zip(exchanges, result.stdout.splitlines()):
            reply = json.loads(line)
            if "out" in reply:
                reply["out"] = [event for event in reply["out"] if event["type"] in suite["events"]]
            if reply != exchange["expect"]:
                return f"{name} ({suite['suite']})"
        if result.returncode != 0:
            note_crash(muster, f"the suite {suite['suite']}", result)
    return ""
