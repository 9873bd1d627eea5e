#!/usr/bin/env bash
# usage: released_sample.sh MUSTER. Builds the first release's C# sample against today's Unity package, and has
# `conform` compare it with the reference. Then it does the same with today's files of those names.
# shellcheck source=tests/port/csharp.sh
source "$(dirname "${BASH_SOURCE[0]}")/csharp.sh"
set -x

compile_package
compile -checked -r:Muster.dll -out:Port.exe "$root"/tests/release/PurchasingCore/*.cs
"$muster" conform --suite reports --runs 20 -- mono Port.exe

compile -r:Muster.dll -out:Port.exe "$package"/Samples~/PurchasingCore/*.cs "$package/Console~/PurchasingCore.cs"
"$muster" conform --suite reports --runs 1 -- mono Port.exe
