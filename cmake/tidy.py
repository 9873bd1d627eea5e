#!/usr/bin/env python3
"""Runs clang-tidy on source files, several to a translation unit.

Most of its time goes on parsing the same headers again, so this is about three times as quick as one file at a time.
A batch that does not compile, because two of its files use one private name, is checked file by file.

usage: tidy.py CLANG_TIDY BUILD_FOLDER FILE...
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

LARGEST_BATCH = 12
# The name that a line in the first column declares.
DECLARED = re.compile(r"^(?!using ::|TEST|INSTANTIATE|BENCHMARK|namespace|[ #/}]).*?(\w+)(?: ?[({]| =| :(?!:))", re.MULTILINE)
# Clang cannot read g++'s precompiled headers.
PRECOMPILED = re.compile(r' -Winvalid-pch -include ("[^"]*"|\S+)')


@dataclass
class Batch:
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def flags_by_file(build: Path) -> dict[Path, list[str]]:
    found = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(PRECOMPILED.sub("", entry["command"]))
        found[Path(entry["file"])] = words[1 : words.index("-o")]
    return found


def batches_of(files: list[Path], flags: dict[Path, list[str]]) -> list[Batch]:
    batches: list[Batch] = []
    for file in files:
        names = set(DECLARED.findall(file.read_text()))
        own = flags.get(file, [])
        fitting = (b for b in batches if own and b.flags == own and len(b.files) < LARGEST_BATCH and not b.names & names)
        batch = next(fitting, None)
        if batch is None:
            batch = Batch(own)
            batches.append(batch)
        batch.files.append(file)
        batch.names |= names
    return sorted(batches, key=lambda batch: -len(batch.files))


def run(*command: str | Path) -> tuple[bool, str]:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    return result.returncode == 0, re.sub(r"^\d+ warnings? generated\.\n", "", result.stdout, flags=re.MULTILINE)


def check(tidy: str, build: Path, number: int, batch: Batch) -> tuple[bool, str]:
    if len(batch.files) > 1:
        unit = build / f"tidy_{number}.cpp"
        unit.write_text("".join(f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in batch.files))
        passed, output = run(tidy, "--quiet", unit, "--", *batch.flags, "-w")
        unit.unlink()
        if "clang-diagnostic-error" not in output:
            return passed, output
    # For a file that is no part of this build, clang-tidy guesses the flags from its neighbours.
    flags = ["--", *batch.flags] if batch.flags else ["-p", str(build)]
    results = [run(tidy, "--quiet", "--extra-arg=-w", file, *flags) for file in batch.files]
    return all(passed for passed, _ in results), "".join(output for _, output in results)


def main() -> int:
    tidy, build = sys.argv[1], Path(sys.argv[2]).resolve()
    batches = batches_of([Path(name).resolve() for name in sys.argv[3:]], flags_by_file(build))
    status = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for passed, output in pool.map(lambda pair: check(tidy, build, *pair), enumerate(batches)):
            print(output, end="", flush=True)
            status |= not passed
    return status


if __name__ == "__main__":
    sys.exit(main())
