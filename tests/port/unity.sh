#!/usr/bin/env bash
# usage: unity.sh MUSTER LIBRARY_DIR. Compiles the Unity package under Mono, runs its own tests, and compares its binding
# with the reference.
# shellcheck source=tests/port/csharp.sh
source "$(dirname "${BASH_SOURCE[0]}")/csharp.sh"
export LD_LIBRARY_PATH=$2
set -x

"$root/cmake/unity_meta.py" --check
compile_package
compile -r:Muster.dll -out:Reference.exe "$package/Console~/Reference.cs"
compile -target:library -r:Muster.dll "-r:$nunit" -out:Muster.Tests.dll "$package"/Tests/Editor/*.cs
compile -target:library -out:Unity.dll "$root/tests/port/UnityStubs.cs"
compile -target:library -r:Muster.dll -r:Unity.dll -out:NavMesh.dll "-recurse:$package/Samples~/NavMesh/*.cs"

"$muster" vectors MusterVectors
MUSTER_VECTORS=$scratch/MusterVectors nunit-console -nologo -noresult Muster.Tests.dll
"$muster" conform --runs 20 --format json -- mono Reference.exe | tee report.json
grep -qF '"untested_additions": []' report.json
