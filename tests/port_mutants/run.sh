#!/usr/bin/env bash
# usage: run.sh MUSTER FOLDER [--rotation] [--only PATTERN] [--confirm COUNT] [-- FLAGS OF CONFORM]
# Makes the mutants of the C# director in FOLDER, and finds which of them `conform` kills. docs/conformance-strength.md
# says how.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
muster=$(realpath "$1")
readonly here muster folder=$2 runtime=$here/../../port/unity/Runtime cecil=/usr/lib/mono-cecil
shift 2

part=0 parts=1 pattern=. confirmed=0
while (($# > 0)); do
  case $1 in
  --rotation) parts=12 part=$((0x$(git -C "$here" rev-parse --short=7 HEAD) % parts)) ;;
  --only) pattern=${2:?--only needs a pattern} && shift ;;
  --confirm) confirmed=${2:?--confirm needs a count} && shift ;;
  --) shift && break ;;
  *) echo "usage: ./dev port-mutants [--rotation] [--only PATTERN] [--confirm COUNT] [-- FLAGS OF CONFORM]" >&2 && exit 2 ;;
  esac
  shift
done

mkdir -p "$folder/sound"
cd "$folder"
compile() { mcs -warn:4 -warnaserror -optimize "$@"; }
compile -debug -target:library -out:sound/Muster.dll "-recurse:$runtime/*.cs" "$here/Hooks.cs"
compile -r:sound/Muster.dll -out:sound/Director.exe "$runtime/../Console~/Director.cs"
compile -r:sound/Muster.dll -out:Mutants.exe "$here"/{Program,Mutants,Recording,Trial}.cs
compile "-r:$cecil/Mono.Cecil.dll" "-r:$cecil/Mono.Cecil.Rocks.dll" -out:Instrument.exe "$here"/{Instrument,Sources}.cs
MONO_PATH=$cecil mono Instrument.exe sound/Muster.dll Muster.dll "$runtime/Rules" >mutants.tsv

# The mutants are compared with the sound director, so that must pass as its requests are recorded.
rm -rf vectors
"$muster" vectors vectors >/dev/null
"$muster" conform --no-vectors "$@" -- sh -c 'tee runs.jsonl | mono sound/Director.exe'
# The vectors come again at the end, when too few mutants are left to hide each other.
vectors=(vectors/*.json vectors/additions/*.json) status=0
mono Mutants.exe mutants.tsv "$here/survivors.txt" verdicts.tsv "$pattern" "$part" "$parts" \
  "${vectors[@]}" runs.jsonl "${vectors[@]}" || status=$?
rm runs.jsonl

# `conform` itself must agree, on so many that survive, so many that hang, and so many that die in a generated run.
for sort in survives hangs 'generated run [0-9]*'; do
  while IFS=$'\t' read -r -u 3 site change verdict name; do
    found=0 expected=1
    [[ $verdict != survives ]] || expected=0
    "$muster" conform "$@" -- mono Mutants.exe "$site" "$change" >confirmation.txt 2>&1 || found=$?
    echo "conform exits with $found: $name ($verdict)"
    ((found == expected)) || status=1
  done 3< <(grep -P "^\d+\t\d\t$sort\t" verdicts.tsv | shuf -n "$confirmed")
done
exit "$status"
