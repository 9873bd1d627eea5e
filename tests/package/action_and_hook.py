#!/usr/bin/python3
"""Uses action.yml and the pre-commit hook from a game's repository, with the archive's program.

GitHub's runner, its cache and Docker are stood in for. pre-commit is the real one. This runs in the system's Python, which has yaml.

usage: action_and_hook.py ARCHIVE
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
ARCHIVE = Path(sys.argv[1]).resolve()
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
DOCKER = f"""#!/bin/bash
echo built >>"$BUILDS"
for word; do [[ $word != *:/archive ]] || cp '{ARCHIVE}' "${{word%:/archive}}"; done
"""


def git(folder, *words):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", "-C", folder, *settings, *words], env=ENVIRONMENT)


def commit(folder):
    git(folder, "init", "-q")
    git(folder, "add", ".")
    git(folder, "commit", "-q", "--no-verify", "--allow-empty", "-m", "a commit")


def run_action(source, **given):
    """Runs the steps on a new runner. Gives the status, what was printed, and the PATH that it leaves."""
    action = yaml.safe_load((source / "action.yml").read_text())
    temp = Path(tempfile.mkdtemp(dir=scratch))
    known = {f"inputs.{name}": given.get(name, field["default"]) for name, field in action["inputs"].items()}
    known["runner.temp"] = str(temp)
    env = {**ENVIRONMENT, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "RUNNER_TEMP": str(temp), "BUILDS": str(builds),
           "GITHUB_ACTION_PATH": str(source), "GITHUB_OUTPUT": str(temp / "output"), "GITHUB_PATH": str(temp / "path")}
    (temp / "path").write_text(f"{scratch}/bin\n")

    def filled(fields):
        return {name: re.sub(r"\$\{\{ (\S+) \}\}", lambda match: known[match[1]], text) for name, text in fields.items()}

    printed = ""
    for step in action["runs"]["steps"]:
        if "if" in step:
            name, value = re.fullmatch(r"(\S+) != '(.*)'", step["if"]).groups()
            if known[name] == value:
                continue
        if "uses" in step:
            fields = filled(step["with"])
            cached = scratch / "cache" / fields["key"]
            known["steps.cache.outputs.cache-hit"] = str(cached.exists()).lower()
            if "/save@" in step["uses"]:
                shutil.copytree(fields["path"], cached)
            elif cached.exists():
                shutil.copytree(cached, fields["path"])
            continue
        env["PATH"] = ":".join([*(temp / "path").read_text().splitlines(), ENVIRONMENT["PATH"]])
        (temp / "output").write_text("")
        ran = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=game, text=True, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT, env={**env, **filled(step.get("env", {}))})
        printed += ran.stdout
        if ran.returncode != 0:
            return ran.returncode, printed, env["PATH"]
        for line in (temp / "output").read_text().splitlines():
            name, value = line.split("=", 1)
            known[f"steps.{step['id']}.outputs.{name}"] = value
    return 0, printed, env["PATH"]


def expect(ran, status, words, built):
    assert ran[0] == status and words in ran[1], ran[1]
    assert builds.read_text().count("built") == built


def try_hook(path):
    git(game, "add", ".")
    return subprocess.run(["pre-commit", "try-repo", muster], cwd=game, text=True, capture_output=True,
                          env={**ENVIRONMENT, "PATH": path, "PRE_COMMIT_HOME": str(scratch / "pre-commit")})


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    muster, download, game, builds = scratch / "muster", scratch / "download", scratch / "my game", scratch / "builds"
    for folder in (muster, download, game / "packs", scratch / "bin"):
        folder.mkdir(parents=True)
    (scratch / "bin/docker").write_text(DOCKER)
    (scratch / "bin/docker").chmod(0o755)
    for file in ("action.yml", ".gitattributes", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / file, muster)
    commit(muster)
    subprocess.run(["tar", "-xC", download], input=git(muster, "archive", "HEAD"), check=True)
    shutil.copy(ROOT / "content/packs/baseline.json", game / "packs")
    shutil.copy(ROOT / "content/examples/splitters_overflow.json", game / "-a $bad pack.json")
    commit(game)

    # A failing check keeps the build, and a download has the same key as a submodule.
    expect(run_action(muster, check="-a $bad pack.json"), 1, "::error file=", built=1)
    start = time.monotonic()
    ran = run_action(download)
    print(f"with the archive cached, the action's steps took {time.monotonic() - start:.1f} s")
    expect(ran, 0, "pass: ", built=1)
    expect(run_action(muster, strict="yes"), 2, "true or false", built=1)
    commit(muster)
    expect(run_action(muster, check=""), 0, "", built=2)

    (game / "Player.cs").write_text("")
    assert "Skipped" in try_hook(ran[2]).stdout
    shutil.copy(ROOT / "content/packs/arcade.json", game / "packs")
    assert "Passed" in try_hook(ran[2]).stdout
    shutil.copy(game / "-a $bad pack.json", game / "packs")
    refused = try_hook(ran[2])
    assert refused.returncode == 1 and "hard-cap" in refused.stdout, refused
print("the action and the hook work")
