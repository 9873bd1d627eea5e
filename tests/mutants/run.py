#!/usr/bin/env python3
"""Plants each fault in a copy of rules/, and shows which proofs and which properties catch it.

Only what the fault changes is compiled again, and linked ahead of the ordinary libraries.

usage: run.py BUILD_FOLDER [MUTANT...]
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PACKS = [ROOT / "content/packs/baseline.json", HERE / "everything.json"]


@dataclass
class Outcome:
    name: str
    proofs: str | None  # None outside the kernel, which is all that the proofs are about
    properties: str

    def survived(self) -> bool:
        return self.proofs == "" or self.properties == ""


def judge(program: Path, by: str) -> str:
    """A crash catches nothing: a promise must be seen to break."""
    result = subprocess.run([program, by, *PACKS], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(f"{program.name}: the {by} ended with status {result.returncode}: {result.stderr}", file=sys.stderr)
    return result.stdout.strip()


def compile_together(copy: Path, name: str, sources: list[Path]) -> Path:
    unit = copy / f"{name}.cpp"
    unit.write_text("".join(f'#include "{source}"\n' for source in sources))
    subprocess.run(["c++", "-std=c++20", "-O1", "-w", "-DFMT_SHARED", f"-I{copy}", f"-I{ROOT}", "-c", unit], cwd=copy, check=True)
    return unit.with_suffix(".o")


def try_mutant(build: Path, link: list[str], patch: Path) -> Outcome:
    changed = re.findall(r"^\+\+\+ b/(.*)$", patch.read_text(), re.MULTILINE)
    in_kernel = any(name.startswith("rules/kernel/") for name in changed)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        shutil.copytree(ROOT / "rules", copy / "rules")
        subprocess.run(["git", "apply", patch], cwd=copy, check=True)
        in_header = any(name.endswith(".hpp") for name in changed)
        rules = sorted(copy.glob("rules/**/*.cpp")) if in_header else [copy / name for name in changed]
        objects = [compile_together(copy, "mutated_rules", rules)]
        if in_kernel:
            objects.append(compile_together(copy, "mutated_proofs", sorted(ROOT.glob("solver/proofs/*.cpp"))))
        program = copy / patch.stem
        subprocess.run([link[0], "-Wl,-z,muldefs", *objects, *link[1:], "-o", program], cwd=build, check=True)
        return Outcome(patch.stem, judge(program, "proofs") if in_kernel else None, judge(program, "properties"))


def link_command(build: Path) -> list[str]:
    """The judge's own, without its output."""
    commands = subprocess.check_output(["ninja", "-t", "commands", "mutant_judge"], cwd=build, text=True)
    words = [word for word in shlex.split(commands.splitlines()[-1]) if word not in (":", "&&")]
    return words[: words.index("-o")] + words[words.index("-o") + 2 :]


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    patches = [HERE / f"{name}.patch" for name in sys.argv[2:]] or sorted(HERE.glob("*.patch"))
    for patch in patches:
        if not patch.exists():
            sys.exit(f"there is no mutant `{patch.stem}` in {HERE}")
    for by in ("proofs", "properties"):
        if failing := judge(build / "bin/mutant_judge", by):
            sys.exit(f"the {by} fail without any mutant: {failing}")

    link = link_command(build)
    survivors = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for outcome in pool.map(lambda patch: try_mutant(build, link, patch), patches):
            survivors += outcome.survived()
            print(f"{outcome.name:28} properties: {outcome.properties or 'SURVIVED'}", flush=True)
            if outcome.proofs is not None:
                print(f"{'':28} proofs:     {outcome.proofs or 'SURVIVED'}", flush=True)
    print(f"{len(patches) - survivors} of {len(patches)} mutants were caught")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
