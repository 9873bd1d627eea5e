#!/usr/bin/env python3
"""Runs the commands of one page of the manual, in order, in a scratch folder.

A block marked `sh` must succeed. A plain block that begins with `$ ` must also print the lines that follow, where `...`
stands for any number of lines. A block marked `bash` needs files of the reader's own or takes minutes, and is
not run.

usage: commands.py MUSTER PAGE
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def furnish(folder, muster):
    (folder / "content").symlink_to(ROOT / "content")
    (folder / "muster").symlink_to(muster)
    # Its other commands are what runs this test.
    (folder / "dev").write_text('#!/bin/sh\n[ "$1" != run ] || { shift; exec muster "$@"; }\n')
    (folder / "dev").chmod(0o755)
    baseline = (ROOT / "content/packs/baseline.json").read_text().replace('"at_most": 2', '"at_most": 3')
    (folder / "old.json").write_text(baseline)
    (folder / "new.json").write_text(baseline.replace('"sniper": 2', '"sniper": 3').replace('"from_s": 90', '"from_s": 45'))


def problem_of(language, block, folder):
    command, *shown = block[2:].splitlines() if language == "" else [block]
    # The examples break guarantees on purpose.
    allowed = (0, 1) if "content/examples" in command else (0,)
    lenient = "muster() { command muster \"$@\" || [ $? = 1 ]; }\n" if 1 in allowed else ""
    result = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", lenient + command], cwd=folder, text=True, check=False,
                            capture_output=True, env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"})
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + r"\n" for line in shown)
    if result.returncode in allowed and (not shown or re.fullmatch(pattern, result.stdout)):
        return None
    return f"{block}\nended with status {result.returncode}, and printed:\n{result.stdout}{result.stderr}"


def main():
    muster, page = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
    runnable = [(language, text) for language, text in blocks if language == "sh" or (not language and text[:2] == "$ ")]
    if not runnable:
        sys.exit(f"{page} has no commands")
    with tempfile.TemporaryDirectory() as name:
        furnish(Path(name), muster)
        for language, text in runnable:
            if problem := problem_of(language, text, Path(name)):
                sys.exit(problem)


if __name__ == "__main__":
    main()
