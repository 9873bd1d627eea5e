#!/usr/bin/env bash
# usage: symbols.sh LIBRARY. Checks that the library exports exactly what muster.h declares, and that it needs only
# libraries that every player's computer has.
set -euo pipefail
library=$1
header=$(dirname "${BASH_SOURCE[0]}")/../../port/include/muster/muster.h

if [[ $library == *.dll ]]; then
  table=$(x86_64-w64-mingw32-objdump -p "$library")
  exports=$(sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\t\[ *[0-9]*\] //p' <<<"$table")
  imports=$(sed -n 's/^\tDLL Name: //p' <<<"$table")
  allowed='^(KERNEL32|msvcrt)\.dll$'
else
  exports=$(nm -D --defined-only --format=just-symbols "$library")
  imports=$(objdump -p "$library" | awk '$1 == "NEEDED" { print $2 }')
  allowed='^(lib(c|m|gcc_s|stdc\+\+)|ld-linux.*)\.so'
  # A shared library may leave a symbol to be found in a library that it does not name.
  if ldd -r "$library" 2>&1 | grep 'undefined symbol'; then exit 1; fi
fi

diff <(sed -n 's/^MUSTER_API .*\b\(muster_[a-z_]*\)(.*/\1/p' "$header" | sort) <(sort <<<"$exports")
if grep -Ev "$allowed" <<<"$imports"; then
  echo "$library must not need the libraries above" >&2
  exit 1
fi
echo "$library exports $(wc -l <<<"$exports") functions, and needs only: ${imports//$'\n'/ }"
