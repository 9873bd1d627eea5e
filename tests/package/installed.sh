#!/usr/bin/env bash
# usage: installed.sh BUILD_DIR. Installs the build, moves the installation, and uses only the moved files.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first" >/dev/null
cd "$scratch"
mv first "my tools"
prefix="$scratch/my tools"
data=$prefix/share/muster
PATH=$prefix/bin:$PATH
set -x

muster init
muster check pack.json --runs 20
muster sim "$data/packs/baseline.json" --mesh "$data/stage.obj" --runs 1 --minutes 1 --trace match.jsonl >/dev/null
grep -q '"born"' match.jsonl
muster schema | cmp - "$data/pack.schema.json"
muster schema --part | cmp - "$data/part.schema.json"
muster check "$data/studio" --strict --runs 20

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/muster"
completes() {
  COMP_WORDS=(muster "${@:2}") COMP_CWORD=$(($# - 1))
  _muster muster "${!#}"
  [[ ${COMPREPLY[*]} == "$1" ]]
}
completes check che
completes --version --v
completes "--strict" check --str
completes "sarif" check --strict --format s
completes "json junit" check --format = j
completes "together" ask --of grunt pack.json t
completes "hard-cap hard-exclusions" explain hard-
completes "" check ""

# The example, and beside it a program that uses the other two libraries.
cp -r "$data/game_loop" game
cat >>game/CMakeLists.txt <<'END'
find_package(muster REQUIRED COMPONENTS reader c)
add_executable(others others.cpp)
target_link_libraries(others PRIVATE muster::reader muster::c)
END
cat >game/others.cpp <<'END'
#include <muster/muster.h>
#include <muster/reader.hpp>
int main() { return muster::load_pack("{").error.starts_with("error[syntax]") && muster_api_version() == MUSTER_API_VERSION ? 0 : 1; }
END
cmake -S game -B build -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" >/dev/null
cmake --build build
build/others
muster compile "$here/../snapshots/pack.json" >compiled.json
build/game_loop compiled.json | diff - "$here/game_loop.txt"

# The first release's example, on a pack that the first release compiled.
released=$here/../release/game_loop
cmake -S "$released" -B released -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" >/dev/null
cmake --build released
released/game_loop "$released/baseline.compiled.json" | diff - "$released/output.txt"
