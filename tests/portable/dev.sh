#!/usr/bin/env bash
# shellcheck disable=SC2016 # the stand-ins expand their own variables
# Runs ./dev on made-up systems: a PATH that has only what every Unix has, and stand-ins for apt, CMake and Ninja. The
# shell is as near to bash 3.2 as this one can be made.
set -euo pipefail
dev=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../dev")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir bin "my checkout"
cp "$dev" "my checkout"
ln -s "../my checkout/dev" bin/link-to-dev
for tool in basename cat dirname env getconf grep mkdir readlink rm sed; do ln -s "$(command -v "$tool")" bin; done
echo 'enable -n mapfile readarray' >old_bash
unset MUSTER_WERROR

stand_in() { printf '#!/bin/sh\n%s\n' "$2" >"bin/$1" && chmod +x "bin/$1"; }

# says STATUS COMMAND PATTERN...   A pattern that begins with ! must not be printed.
says() {
  local status=0 pattern
  PATH=$scratch/bin BASH_ENV=$scratch/old_bash BASH_COMPAT=3.2 "$BASH" bin/link-to-dev "$2" >said 2>&1 || status=$?
  cat said
  ((status == $1))
  for pattern in "${@:3}"; do
    if [[ $pattern == !* ]]; then (($(grep -cE "${pattern#!}" said) == 0)); else grep -qE "$pattern" said; fi
  done
}

if grep -nE 'nproc|mapfile|readlink -f|realpath|xargs( -r)? -d|(declare|local) -[Ang]|\$\{\w+(,|\^|@)|&>>|\|&|;;?&|\[\[ -v' "$dev"; then
  exit 1
fi

says 2 build 'cmake is not on the PATH, and there is no apt' 'Muster needs .*CMake 3.25' '!installing|GoogleTest'
says 2 test 'chromium is not on the PATH' GoogleTest

for tool in c++ ninja ctest; do stand_in $tool 'echo "${0##*/} $*"'; done
stand_in cmake 'echo "cmake $*" >>"$HOME/calls"; mkdir -p build/release'
export HOME=$scratch
says 0 build 'ninja .*muster' '!apt'
grep -q 'MUSTER_PARTS=program' calls

# Ubuntu has no package of Chromium.
stand_in sudo '"$@"'
stand_in dpkg-query 'exit 1'
stand_in apt-get 'echo "apt-get $*"'
stand_in apt-cache '[ "$2" = chromium ] && echo "  Candidate: (none)" || echo "  Candidate: 1.0"'
says 0 build 'apt-get install .*libz3-dev' '!gtest|benchmark|has no'
says 0 test "apt has no chromium" 'apt-get install .*cvc5' 'apt-get install .*libgtest-dev' '!apt-get install .*chromium' 'ctest --preset'
grep -q 'MUSTER_PARTS=all' calls

stand_in cmake '[ "$1" = --version ] && echo "cmake version 3.22.1" || exit 1'
says 2 build 'CMake 3.25 or later' 'Here, cmake version 3.22.1'
