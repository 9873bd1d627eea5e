#!/usr/bin/env bash
# usage: fetched.sh MUSTER. Builds the example by FetchContent, from a git repository of the sources as they stand.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Inside a git hook, these variables would point at the checkout.
unset "${!GIT_@}"
set -x

mkdir origin
cp -r "$root"/{CMakeLists.txt,cmake,rules,content,engine,port} origin
cp -r "$root/examples/game_loop" game
git -C origin init -q -b main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -q --no-verify -m sources

# CMake can find no package, library or header, and the game is built as many are, without exceptions.
cmake -S game -B build -G Ninja "-DMUSTER_REPOSITORY=file://$scratch/origin" -DCMAKE_CXX_FLAGS=-fno-exceptions \
  -DCMAKE_FIND_ROOT_PATH=/nonexistent -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY >/dev/null
cmake --build build --parallel 2

# The compiler would still find the other dependencies' headers on this machine, so check that it read none of them.
ninja -C build -t deps >headers
grep -q 'muster/rules.hpp' headers
if grep -E '/include/(fmt|nlohmann|rapidjson|CLI|z3|rapidcheck|gtest|bullet|recast|tiny)' headers; then exit 1; fi

"$1" compile "$root/tests/snapshots/pack.json" >compiled.json
build/game_loop compiled.json | diff - "$root/tests/package/game_loop.txt"
