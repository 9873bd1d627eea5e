#!/usr/bin/env bash
# usage: frames.sh MUSTER. Times the C# director under Mono, on the baseline's enemies with more credits and room.
# shellcheck source=tests/port/csharp.sh
source "$(dirname "${BASH_SOURCE[0]}")/../port/csharp.sh"

cp "$root/content/packs/baseline.json" .
echo '{"format": 1, "base": "baseline.json", "population": {"hard_cap": 40, "skip_barred": true},
       "profiles": {"explore": {"income_per_s": 20, "cadence_s": [1, 2], "limit": 39}}}' >crowded.json
"$muster" compile crowded.json >crowded.musterpack
compile -out:Frames.exe "-recurse:$package/Runtime/*.cs" "$package/Samples~/FakeWorld/FakeWorld.cs" "$root/tests/bench/Frames.cs"
mono Frames.exe crowded.musterpack
