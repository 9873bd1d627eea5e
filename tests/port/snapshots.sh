#!/usr/bin/env bash
# usage: snapshots.sh MUSTER LIBRARY_DIR. Checks that the C# director reads and writes the C++ director's snapshots.
# shellcheck source=tests/port/csharp.sh
source "$(dirname "${BASH_SOURCE[0]}")/csharp.sh"
export LD_LIBRARY_PATH=$2

compile_package
compile -r:Muster.dll -out:Twin.exe "$root/tests/port/SnapshotTwin.cs"
"$muster" conform --runs 60 -- mono Twin.exe

files=()
for snapshot in "$root"/tests/snapshots/[0-9]*.snapshot; do files+=("$root/tests/snapshots/pack.json" "$snapshot"); done
for snapshot in "$root"/tests/snapshots/directors.*.snapshot; do files+=("$root/tests/snapshots/directors.json" "$snapshot"); done
for snapshot in "$root"/tests/release/packs/*.snapshot; do files+=("${snapshot%.snapshot}.json" "$snapshot"); done
mono Twin.exe "${files[@]}"
