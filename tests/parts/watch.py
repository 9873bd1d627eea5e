#!/usr/bin/env python3
"""Saves a pack's files while `check --watch` runs, and follows what it prints.

usage: watch.py MUSTER
"""

import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
signal.signal(signal.SIGALRM, lambda *_: sys.exit("the watch has hung"))
signal.alarm(300)


def until(watch, text):
    lines = []
    for line in watch.stdout:
        print(line, end="")
        lines.append(line)
        if text in line:
            return "".join(lines)
    sys.exit(f"it ended before printing: {text}")


def save(file, before, after):
    """As most editors do, by renaming a new file over the old."""
    draft = file.with_name(".draft")
    draft.write_text(file.read_text().replace(before, after))
    draft.replace(file)


def follow_saves(watch, packs):
    assert until(watch, "watching").count("pass: ") == 2
    save(packs / "winter/enemies.csv", "walrus,30", "walrus,300")
    shown = until(watch, "watching")
    assert shown.index("error[dead-entry]") < shown.index("the proofs follow") < shown.index("hard-cap")
    assert "checking 1 pack" in shown and shown.count("error[dead-entry]") == 1 and "fail: " in shown
    (packs / "stages/3.json").write_text("{")
    assert "stages/3.json:1:1" in until(watch, "watching")
    (packs / "stages/3.json").unlink()
    assert "pass: " in until(watch, "watching")


def interrupt_the_proofs(watch, packs):
    until(watch, "the proofs follow")
    save(packs / "enemies.csv", "gunner,12", "gunner,x")
    assert "hard-cap" not in until(watch, "cell B3")


for steps, runs in [(follow_saves, "20"), (interrupt_the_proofs, "1000000000")]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "content/studio", Path(folder) / "packs")
        command = [Path(sys.argv[1]).resolve(), "check", "--watch", "packs", "--runs", runs]
        with subprocess.Popen(["another name", *command[1:]], executable=command[0], cwd=folder, text=True, stdout=subprocess.PIPE) as process:
            try:
                steps(process, Path(folder) / "packs")
            finally:
                process.terminate()
            process.stdout.read()  # which ends only once the check's own process has ended too
