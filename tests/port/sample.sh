#!/usr/bin/env bash
# usage: sample.sh MUSTER [FAULTS]. Compares the sample port with the reference. With a file of faults, it plants each
# in a copy of the sample instead, and requires that `conform` catch it, cite its rule and shrink it.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
muster=$(realpath "$1")
faults=${2:+$(realpath "$2")}
readonly muster faults package=$root/port/unity most_inputs=12
readonly sample=$package/Samples~/PurchasingCore
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

compile() { mcs -warn:4 -warnaserror -optimize "$@"; }

# With -checked, an integer overflow throws, except where the sample says `unchecked`.
compile_port() { compile -checked -r:Muster.dll -out:Port.exe "$package/Console~/PurchasingCore.cs" "$1"/*.cs; }

conform() { "$muster" conform --suite reports "$@" -- mono Port.exe; }

fail() {
  printf 'FAILED: %s\n' "$*"
  exit 1
}

plant() {
  local name=$1 file=$2 old=$3 new=$4 text
  text=$(<"$sample/$file")
  [[ $text == *"$old"* && $text != *"$old"*"$old"* ]] || fail "$name: $file must hold this exactly once: $old"
  rm -rf planted
  cp -r "$sample" planted
  printf '%s\n' "${text%%"$old"*}$new${text#*"$old"}" >"planted/$file"
  compile_port planted
}

expect_caught() {
  local name=$1 rule=$2 report status=0 inputs
  rm -rf out
  report=$(conform 2>&1) || status=$?
  [[ $status == 1 && $report == *'error[mismatch]'* ]] || fail "$name: no mismatch was found"$'\n'"$report"
  [[ $report =~ \ ($rule):\  ]] || fail "$name: $rule is not cited"$'\n'"$report"
  # A fault of the random generator shows in a single request, so it has no trace.
  inputs=0
  [[ $rule == RND-* ]] || inputs=$(grep -c '"in":' out/*.jsonl) || fail "$name: no trace was saved"$'\n'"$report"
  ((inputs <= most_inputs)) || fail "$name: shrunk only to $inputs inputs"$'\n'"$report"
  printf '%2d inputs  %s  %s\n' "$inputs" "$rule" "$name"
}

compile -target:library -out:Muster.dll "-recurse:$package/Runtime/*.cs"
if [[ -z $faults ]]; then
  compile_port "$sample"
  conform --runs 300
  exit
fi

caught=0
while IFS= read -r -u 3 line; do
  case $line in
  '' | '#'*) ;;
  '- '*) old=${line:2} ;;
  '+ '*)
    plant "$name" "$file" "$old" "${line:2}"
    expect_caught "$name" "$rule"
    caught=$((caught + 1))
    ;;
  *) read -r rule file name <<<"$line" ;;
  esac
done 3<"$faults"
((caught > 0)) || fail "$faults holds no fault"
