#!/usr/bin/env bash
# usage: released_sample.sh MUSTER. Builds the first release's C# sample against today's Unity package, and has
# `conform` compare it with the reference.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
muster=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

mcs -optimize -target:library -out:Muster.dll "-recurse:$root/port/unity/Runtime/*.cs"
mcs -optimize -checked -r:Muster.dll -out:Port.exe "$root"/tests/release/PurchasingCore/*.cs
"$muster" conform --suite reports --runs 20 -- mono Port.exe
