#!/usr/bin/env python3
"""Tests `diff --git`, and the workflow and the hook of docs/ci.md, in a scratch repository.

usage: review.py MUSTER
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MUSTER = Path(sys.argv.pop(1)).resolve()
MANUAL = (ROOT / "docs/ci.md").read_text()
QUICKLY = "--runs 20 --matches 0"


class Review(unittest.TestCase):
    def setUp(self):
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a repo ")))
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        self.env |= {"PATH": f"{MUSTER.parent}:{os.environ['PATH']}", "GIT_CONFIG_GLOBAL": os.devnull}
        shutil.copytree(ROOT / "content/studio", self.top / "packs")
        (self.top / "packs/mods").mkdir()
        (self.top / "packs/mods/cheap.json").write_text(
            '{"format": 2, "base": "../game.json", "enemies": {"lookout": {"cost": 20}}}')
        self.sh("git init -q && git config user.name test && git config user.email test@example.com")
        self.sh("git add -A && git commit -qm first")

    def sh(self, command, status=0):
        ran = subprocess.run(command, shell=True, cwd=self.top, env=self.env, text=True, capture_output=True)
        self.assertEqual(ran.returncode, status, ran.stdout + ran.stderr)
        return ran.stdout + (ran.stderr if status else "")

    def packs(self, command, status=0):
        report, _ = json.JSONDecoder().raw_decode(self.sh(f"{command} {QUICKLY} --format json", status))
        return {pack["path"]: pack for pack in report["packs"]}

    def test_a_changed_base_is_reported_for_each_add_on_that_it_moves(self):
        self.sh("sed -i s/lookout,24/lookout,26/ packs/enemies.csv")
        packs = self.packs("muster diff --git HEAD packs")
        self.assertEqual({path: pack["status"] for path, pack in packs.items()},
                         {"packs/game.json": "changed", "packs/winter.json": "changed", "packs/mods/cheap.json": "unchanged"})
        self.assertEqual(packs["packs/winter.json"]["files"], [{"path": "packs/enemies.csv", "base": True}])
        change = packs["packs/winter.json"]["diff"]["changes"][0]
        self.assertEqual((change["name"], change["old"], change["new"]), ("enemies.lookout.cost", "24", "26"))
        self.assertEqual(self.sh("git status --porcelain"), " M packs/enemies.csv\n")

    def test_paths_may_be_given_from_anywhere(self):
        self.sh("sed -i s/deckhand,8/deckhand,9/ packs/enemies.csv")
        for command in ["cd packs && muster diff --git HEAD winter.json", "cd packs && muster diff --git HEAD",
                        "cd packs/mods && muster diff --git HEAD cheap.json --root ..",
                        f"cd / && muster diff --git HEAD '{self.top}/packs/'"]:
            self.assertEqual({pack["status"] for pack in self.packs(command).values()}, {"changed"}, command)

    def test_a_pack_may_be_a_link_and_git_may_have_set_its_variables(self):
        self.sh("mkdir live && muster bundle packs/game.json > one.json && ln -s ../one.json live/p.json")
        self.sh("git add -A && git commit -qm link")
        packs = self.packs('GIT_DIR="$PWD/.git" muster diff --git HEAD live')
        self.assertEqual(packs["live/p.json"]["status"], "unchanged")

    def test_packs_and_parts_come_and_go(self):
        self.sh("git mv packs/winter.json packs/frost.json && rm -r packs/mods && git mv packs/stages/1_quay.json packs/stages/3.json")
        packs = self.packs("muster diff --git HEAD packs")
        self.assertEqual([(pack["status"], pack["verdict"]) for pack in packs.values()],
                         [("added", "pass"), ("changed", "pass"), ("removed", None), ("removed", None)])
        self.assertEqual([file["path"] for file in packs["packs/game.json"]["files"]],
                         ["packs/stages/3.json", "packs/stages/1_quay.json"])
        self.assertIn("is removed", self.sh("muster diff --git HEAD packs/mods/cheap.json"))

    def test_the_status_says_what_is_newly_wrong(self):
        self.sh("sed -i s/bosun,45/bosun,450/ packs/enemies.csv")
        self.assertIn("dead-entry", self.sh(f"muster diff --git HEAD packs/game.json {QUICKLY}", 1))
        self.sh("sed -i s/bosun,450/bosun,x/ packs/enemies.csv")
        self.assertIn("packs/enemies.csv:7:7", self.sh("muster diff --git HEAD packs", 2))
        self.sh("git commit -qam broken && git checkout -q HEAD^ packs")
        self.assertEqual(self.packs("muster diff --git HEAD packs/game.json")["packs/game.json"]["status"], "mended")
        self.assertIn("cannot read the revision `nope`", self.sh("muster diff --git nope packs", 2))
        self.assertIn("cannot read the revision `--all`", self.sh("muster diff --git=--all packs", 2))
        self.assertIn("there is no pakcs", self.sh("muster diff --git HEAD pakcs", 2))
        self.assertIn("needs a Git repository", self.sh("rm -rf .git && muster diff --git HEAD packs", 2))

    def test_a_signal_leaves_no_scratch_folder(self):
        self.sh("mkdir temp bin && printf '#!/bin/sh\\nkill $PPID\\nexec sleep 1000\\n' > bin/git && chmod +x bin/git")
        self.sh("TMPDIR=temp PATH=bin:$PATH muster diff --git HEAD packs; exit $?", 143)
        self.assertEqual(list((self.top / "temp").iterdir()), [])

    def test_the_workflow_summarises_the_change(self):
        self.sh("sed -i s/walrus,30/walrus,32/ packs/winter/enemies.csv && git commit -qam second")
        self.env["GITHUB_STEP_SUMMARY"] = "summary.md"
        self.sh(re.search(r"run: (muster diff .*)", MANUAL)[1])
        self.assertIn("| `enemies.walrus.cost` | 30 | 32 |", (self.top / "summary.md").read_text())

    def test_the_hook_checks_what_is_staged(self):
        hook = self.top / ".git/hooks/pre-commit"
        hook.write_text(re.search(r"```bash\n(#!/bin/sh.*?)```", MANUAL, re.DOTALL)[1])
        hook.chmod(0o755)
        self.sh("sed -i s/bosun,45/bosun,450/ packs/enemies.csv && touch other && git add other && git commit -qm other")
        self.sh("git add packs && sed -i s/bosun,450/bosun,50/ packs/enemies.csv")
        self.assertIn("packs/pools.csv:8", self.sh("git commit -qm dear", 1))
        self.sh("git commit -qam fine")
        self.assertFalse((self.top / ".git/muster-staged").exists())
        self.assertIn("there is no file `pools.csv`", self.sh("git rm -q packs/pools.csv && git commit -qm gone", 1))


unittest.main()
