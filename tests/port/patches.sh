#!/usr/bin/env bash
# usage: patches.sh MUSTER LIBRARY_DIR PRINT_PATCHES [CASES]. Checks that the C# director carries a saved game onto a changed
# pack as the C++ director does.
# shellcheck source=tests/port/csharp.sh
source "$(dirname "${BASH_SOURCE[0]}")/csharp.sh"
export LD_LIBRARY_PATH=$2

compile_package -checked
compile -r:Muster.dll -out:Twin.exe "$root/tests/port/PatchTwin.cs"
"$3" "${4:-60}" | mono Twin.exe
