#!/usr/bin/env bash
# usage: unity.sh MUSTER LIBRARY_DIR. Compiles the Unity package under Mono, and compares its binding with the reference.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
readonly muster=$1 package=$root/port/unity
export LD_LIBRARY_PATH=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

compile() { mcs -warn:4 -warnaserror -optimize "$@"; }
compile -target:library -out:Muster.dll "-recurse:$package/Runtime/*.cs"
compile -r:Muster.dll -out:Reference.exe "$package/Console~/Reference.cs"
compile -target:library -r:Muster.dll -r:/usr/lib/cli/nunit.framework-2.6.3/nunit.framework.dll -out:Muster.Tests.dll \
  "$package"/Tests/Editor/{Adapter,Reference,Vector}Tests.cs

"$muster" vectors MusterVectors
MUSTER_VECTORS=$scratch/MusterVectors nunit-console -nologo -noresult Muster.Tests.dll
"$muster" conform --runs 20 --format json -- mono Reference.exe | tee report.json
grep -qF '"untested_additions": []' report.json
