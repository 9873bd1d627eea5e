#!/usr/bin/env bash
# usage: smoke.sh COMMAND...   Has that `muster` use each of its libraries once, in the working folder.
set -euo pipefail
muster=("$@")
content=$(dirname "${BASH_SOURCE[0]}")/../../content
set -x

"${muster[@]}" init "my pack.json"
"${muster[@]}" check "my pack.json" >card.txt
grep -q 'hard-cap *proved' card.txt
"${muster[@]}" sim "my pack.json" --minutes 1 --html match.html >/dev/null
grep -q '</html>' match.html

printf 'v -60 0 -60\nv -60 0 60\nv 60 0 60\nv 60 0 -60\nf 1 2 3 4\n' >floor.obj
"${muster[@]}" sim "my pack.json" --minutes 1 --runs 1 --mesh floor.obj --trace match.jsonl >/dev/null
grep -q '"born"' match.jsonl
gzip match.jsonl
"${muster[@]}" replay "my pack.json" match.jsonl.gz >/dev/null

cp -R "$content/studio" studio
"${muster[@]}" check studio --strict --runs 20 >/dev/null
