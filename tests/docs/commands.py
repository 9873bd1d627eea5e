#!/usr/bin/env python3
"""Runs the code blocks of one page of the manual, in order, in a scratch folder.

- A block marked `sh` must succeed.
- A plain block that begins with `$ ` is one command, and then exactly what it must print. A line `...` stands for any
  number of lines, and `...` within a line for any text. The command must succeed, or end in `# exit status N`.
- A block marked `diff` edits the file named on its first line, `--- PATH`. Its hunks are separated by `@@`, and the old
  lines of each hunk must occur exactly once in the file.
- A block marked `csharp` whose first line is `// NAME.cs` is saved as that file.
- A block marked `bash` needs the reader's own files or takes minutes, and is not run.

usage: commands.py MUSTER PAGE
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def prepare(folder: Path, muster: Path) -> None:
    """Puts in the folder the files that the manual's commands name."""
    for name in ("content", "port"):
        (folder / name).symlink_to(ROOT / name)
    (folder / "muster").symlink_to(muster)
    # This `dev` only does `./dev run`. The real one's other commands would build the project and run this test again.
    (folder / "dev").write_text('#!/bin/sh\n[ "$1" != run ] || { shift; exec muster "$@"; }\n')
    (folder / "dev").chmod(0o755)
    baseline = (ROOT / "content/packs/baseline.json").read_text().replace('"at_most": 2', '"at_most": 3')
    (folder / "old.json").write_text(baseline)
    (folder / "new.json").write_text(baseline.replace('"sniper": 2', '"sniper": 3').replace('"from_s": 90', '"from_s": 45'))


def edit(block: str, folder: Path) -> None:
    header, hunks = block.split("\n", 1)
    file = folder / header.removeprefix("--- ")
    for hunk in hunks.split("@@\n"):
        old, new = ("".join(line[1:] for line in hunk.splitlines(keepends=True) if line[0] != other) for other in "+-")
        text = file.read_text()
        if text.count(old) != 1:
            sys.exit(f"{block}\n{file.name} has these lines {text.count(old)} times, not once:\n{old}")
        file.write_text(text.replace(old, new))


def pattern_of(shown: list[str]) -> str:
    return "".join(r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n" for line in shown)


def run(command: str, shown: list[str], folder: Path) -> None:
    stated = re.search(r"# exit status (\d)$", command)
    allowed = {int(stated[1])} if stated else {0}
    script = command
    if not stated and "content/examples" in command:  # those packs break guarantees on purpose
        allowed.add(1)
        script = 'muster() { command muster "$@" || [ $? = 1 ]; }\n' + command
    result = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=folder, text=True, check=False,
                            capture_output=True, env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"})
    if result.returncode not in allowed or (shown and not re.fullmatch(pattern_of(shown), result.stdout)):
        sys.exit("\n".join([command, *shown, f"ended with status {result.returncode}, and printed:",
                            result.stdout + result.stderr]))


def main() -> None:
    muster, page = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
    runnable = [(language, text) for language, text in blocks
                if language in ("sh", "diff") or (not language and text.startswith("$ ")) or re.match(r"// \w+\.cs\n", text)]
    if not runnable:
        sys.exit(f"{page} has no commands")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prepare(folder, muster)
        for language, text in runnable:
            if language == "diff":
                edit(text, folder)
            elif language == "csharp":
                (folder / text.split()[1]).write_text(text)
            elif language == "sh":
                run(text, [], folder)
            else:
                command, *shown = text[2:].splitlines()
                run(command, shown, folder)


if __name__ == "__main__":
    main()
