#!/usr/bin/env python3
"""Checks that includes run one way: a file may include only its own layer and the layers before it.

usage: layers.py FILE...   (from the root of the repository)
"""

import os
import re
import sys
from pathlib import Path

# `solver` itself stands for the files directly in that folder. A witness is never trusted, so solver/witness comes
# after the proofs and the bounds, which then cannot rest on it.
LAYERS = [
    "rules", "content", "platform", "parts", "engine", "properties",
    "solver/smt", "solver/model", "solver/proofs", "solver/bounds", "solver/witness", "solver/questions", "solver/lints",
    "solver", "cli", "port", "examples", "tests",
]
INCLUDE = re.compile(r'\s*#\s*include\s*"([^"]+)"')


def layer_of(file: Path) -> str:
    folders = file.parent.parts
    return "/".join(folders[:2] if folders[:1] == ("solver",) else folders[:1])


def included_file(file: Path, name: str) -> Path:
    """Looks beside the file first and then from the root, as the compiler does."""
    beside = Path(os.path.normpath(file.parent / name))
    return beside if beside.exists() else Path(name)


def problems_in(file: Path) -> list[str]:
    own = layer_of(file)
    if own not in LAYERS:
        return [f"{file}: {own}/ has no place among the layers in {sys.argv[0]}"]
    later = LAYERS[LAYERS.index(own) + 1 :]
    problems = []
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if (include := INCLUDE.match(line)) and (other := layer_of(included_file(file, include[1]))) in later:
            problems.append(f"{file}:{number}: {own}/ may not include {other}/, which comes after it: {line}")
    return problems


if __name__ == "__main__":
    sys.exit("\n".join(problem for name in sys.argv[1:] for problem in problems_in(Path(name))) or 0)
