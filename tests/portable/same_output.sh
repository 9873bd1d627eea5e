#!/usr/bin/env bash
# usage: same_output.sh rules|solver REFERENCE COMMAND...
# Checks that another build of `muster` prints and writes the same bytes as the reference. With `rules` it runs only what
# needs no compiled library but zlib. With `solver` it runs all that needs no RapidCheck.
set -euo pipefail
reach=$1
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

run() {
  local status=0
  echo "muster $*"
  "${muster[@]}" "$@" 2>&1 || status=$?
  echo "status $status"
  ((status <= ${worst:-1})) || exit 1
}

play() {
  muster=("$@")
  cp -R "$root"/content/{packs,examples,studio} .
  cp -R "$root/tests/release/packs" released
  run vectors vectors
  run init "my packs/a pack.json" >/dev/null # it quotes the path for each system's own shell
  run compile "my packs/a pack.json"
  run schema
  mkdir -p game/Stages
  echo '{"format": 2, "base": "../packs/baseline.json", "include": ["s*/*.JSON"]}' >game/add_on.json
  echo '{"population": {"hard_cap": 30}}' >game/Stages/cap.json
  run bundle game/add_on.json --root .
  echo '{"population": {"hard_kap": 30}}' >game/Stages/cap.json
  worst=2 run compile game/add_on.json --root .
  run ask packs/baseline.json chance --measure silence --at-most 40 --runs 50
  run replay released/arcade.json - <released/arcade.jsonl
  gzip -n <released/arcade.jsonl >arcade.jsonl.gz
  run replay released/arcade.json - --html arcade.html <arcade.jsonl.gz
  sed -n 's/^{"in":\(.*\),"out":.*/\1/p' released/arcade.jsonl | sed -n 1,50p >inputs.jsonl
  run step released/arcade.json <inputs.jsonl
  run explain hard-cap
  run audit released/arcade.json arcade.jsonl.gz
  [[ $reach == solver ]] || return 0
  run ask examples/splitters_overflow.json cap
  run ask packs/baseline.json burst --window 5
  run ask packs/ror2.json cap
  run compile studio/winter.json
  run sim packs/baseline.json --minutes 1 --runs 1 >/dev/null # its geometry is in floating point
}

mkdir "$scratch/reference" "$scratch/other"
(cd "$scratch/reference" && play "$2" >printed.txt) || { tail "$scratch/reference/printed.txt"; exit 1; }
(cd "$scratch/other" && play "${@:3}" >printed.txt) || { tail "$scratch/other/printed.txt"; exit 1; }
diff -r "$scratch/reference" "$scratch/other"
echo "$(grep -c '^status' "$scratch/other/printed.txt") commands give the same bytes"
