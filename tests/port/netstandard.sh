#!/usr/bin/env bash
# Compiles the package and its samples as C# 9 against .NET Standard 2.1, which is what Unity 2022.3 and Unity 6 offer.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
sdk=$(dotnet --list-sdks | sed -n 's/^\([89]\..*\) \[\(.*\)\]$/\2\/\1/p' | tail -n 1) || true
if [[ -z $sdk ]]; then
  echo "this needs the .NET SDK 8 or 9 on the PATH, which holds the reference assembly" >&2
  exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -noconfig -nostdlib -langversion:9 -warnaserror -target:library "-out:$scratch/Muster.dll" \
  "-r:$sdk/../../packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll" \
  "-recurse:$root/port/unity/Runtime/*.cs" "-recurse:$root/port/unity/Samples~/*.cs" "$root/tests/port/UnityStubs.cs"
echo "the package compiles against .NET Standard 2.1"
