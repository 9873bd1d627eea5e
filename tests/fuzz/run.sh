#!/usr/bin/env bash
# Builds the fuzz targets, and runs each for a time. An input that breaks a target is left in build/fuzz.
# usage: run.sh SECONDS [TARGET...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=$1
shift
(($# > 0)) || set -- pack sheet trace snapshot mesh

cmake -S tests/fuzz -B build/fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 >/dev/null
ninja -C build/fuzz --quiet -j "$(nproc)"
mkdir -p build/fuzz/corpus/{pack,sheet,trace,snapshot,mesh}
cp content/{packs,examples}/*.json tests/cases/{,bad/}*.json tests/snapshots/*.json build/fuzz/corpus/pack
cp content/studio/enemies.csv build/fuzz/corpus/sheet
sed -E 's/^(wreck|crew)/quay/; s/^quay,[a-z]+/quay,rat/' content/studio/pools.csv >build/fuzz/corpus/sheet/pools.csv
cp tests/stage/meshes/*.{obj,gltf,glb,fbx} build/fuzz/corpus/mesh
build/release/bin/fuzz_seeds build/fuzz/corpus

for target in "$@"; do
  log=build/fuzz/$target.log
  if ! "build/fuzz/fuzz_$target" "build/fuzz/corpus/$target" "-max_total_time=$seconds" -max_len=16000 -timeout=60 \
    -rss_limit_mb=2048 -malloc_limit_mb=512 "-artifact_prefix=build/fuzz/$target-" 2>"$log"; then
    tail -n 60 "$log"
    exit 1
  fi
  printf '%s: %s\n' "$target" "$(tail -n 1 "$log")"
done
