#!/usr/bin/env bash
# usage: director.sh MUSTER [FAULTS]. Compares the C# director with the reference. With a file of faults, it plants each
# in a copy of the director instead, and requires that `conform` catch it, cite its rule and shrink it.
faults=${2:+$(realpath "$2")}
# shellcheck source=tests/port/csharp.sh
source "$(dirname "${BASH_SOURCE[0]}")/csharp.sh"
readonly most_inputs=12

compile_port() { compile -checked -out:Port.exe "-recurse:$1/*.cs" "$package/Console~/Director.cs"; }

plant() {
  local name=$1 file=$2 old=$3 new=$4 text
  text=$(<"$package/Runtime/Rules/$file")
  [[ $text == *"$old"* && $text != *"$old"*"$old"* ]] || fail "$name: $file must hold this exactly once: $old"
  rm -rf planted
  cp -r "$package/Runtime" planted
  printf '%s\n' "${text%%"$old"*}$new${text#*"$old"}" >"planted/Rules/$file"
  compile_port planted
}

expect_caught() {
  local name=$1 rule=$2 report status=0 inputs
  rm -rf out
  report=$("$muster" conform -- mono Port.exe 2>&1) || status=$?
  [[ $status == 1 && $report == *'error[mismatch]'* ]] || fail "$name: no mismatch was found"$'\n'"$report"
  [[ $report =~ \ ($rule):\  ]] || fail "$name: $rule is not cited"$'\n'"$report"
  # A fault of the random generator shows in a single request, so it has no trace.
  inputs=0
  [[ $rule == RND-* ]] || inputs=$(grep -c '"in":' out/*.jsonl) || fail "$name: no trace was saved"$'\n'"$report"
  ((inputs <= most_inputs)) || fail "$name: shrunk only to $inputs inputs"$'\n'"$report"
  printf '%2d inputs  %s  %s\n' "$inputs" "$rule" "$name"
}

if [[ -z $faults ]]; then
  compile_port "$package/Runtime"
  "$muster" conform --format json -- mono Port.exe | tee report.json
  grep -qF '"untested_additions": []' report.json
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
