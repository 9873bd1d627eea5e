#!/usr/bin/env python3
"""Runs clang-tidy on source files, a folder at a time, since most of its time goes on headers that they share.

usage: tidy.py CLANG_TIDY BUILD_FOLDER FILE...   (the build must be configured to compile each file on its own)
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

# These files each define the same entry point, so no two of them can be checked together.
CHECKED_ALONE = re.compile(r"/fuzz_targets\.dir/")


@dataclass
class Unit:
    flags: list[str]
    files: list[Path] = field(default_factory=list)


def units_of(files: list[Path], build: Path) -> list[Unit]:
    """Joins the files that share a folder and a target. The largest unit comes first, so that the cores end together."""
    commands = {Path(entry["file"]): entry["command"] for entry in json.loads((build / "compile_commands.json").read_text())}
    units: dict[Path, Unit] = {}
    for file in files:
        if file not in commands:
            sys.exit(f"{file} is no part of any target")
        words = shlex.split(commands[file])
        output = Path(words[words.index("-o") + 1])
        key = output if CHECKED_ALONE.search(str(output)) else output.parent
        units.setdefault(key, Unit(words[1 : words.index("-o")])).files.append(file)
    return sorted(units.values(), key=lambda unit: -sum(file.stat().st_size for file in unit.files))


def check(tidy: str, build: Path, number: int, unit: Unit) -> tuple[bool, str]:
    source = unit.files[0]
    if len(unit.files) > 1:
        # The order is the reverse of the build's, so a file that relies on the file before it fails in one of the two.
        source = build / f"tidy_{number}.cpp"
        lines = [f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in sorted(unit.files, reverse=True)]
        source.write_text("".join(lines))
    command = [tidy, "--quiet", source, "--", *unit.flags, "-w"]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    return result.returncode == 0, re.sub(r"^\d+ warnings? generated\.\n", "", result.stdout, flags=re.MULTILINE)


def main() -> int:
    tidy, build = sys.argv[1], Path(sys.argv[2]).resolve()
    units = units_of([Path(name).resolve() for name in sys.argv[3:] if name.endswith(".cpp")], build)
    status = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for passed, output in pool.map(lambda pair: check(tidy, build, *pair), enumerate(units)):
            print(output, end="", flush=True)
            status |= not passed
    return status


if __name__ == "__main__":
    sys.exit(main())
