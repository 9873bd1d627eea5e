#!/usr/bin/env bash
# usage: host.sh MUSTER. Plays the host kit in the fake world, and has `audit` and `replay` judge its logs.
# shellcheck source=tests/port/csharp.sh
source "$(dirname "${BASH_SOURCE[0]}")/csharp.sh"

compile_package
compile -target:library -r:Muster.dll "-r:$nunit" -out:HostTests.dll "$package/Samples~/FakeWorld/FakeWorld.cs" \
  "$root"/tests/port/{Match,HostTests,HostFaultTests,CoopTests}.cs
MUSTER=$muster MUSTER_PACKS=$root/content/packs nunit-console -nologo -noresult HostTests.dll
