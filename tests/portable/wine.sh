#!/usr/bin/env bash
# shellcheck disable=SC2016,SC1003 # the backticks and backslashes are for Windows and Muster, not for this shell
# usage: wine.sh REFERENCE WINDOWS_BUILD. Runs what MinGW built, under Wine.
set -euo pipefail
reference=$(realpath "$1")
build=$(realpath "$2")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
export WINEPREFIX=$build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8
trap 'wineserver -k; rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir "my tools"
cp "$build"/bin/{muster.exe,muster_c.dll} "$build/../reproc/Library/bin/reproc.dll" "my tools"
muster=("wine" "$scratch/my tools/muster.exe")
mkdir -p "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1

echo "A game that includes windows.h first, and the C API"
x86_64-w64-mingw32-g++-posix -std=c++20 -Wall -Werror -static -I "$build/include" -include "$root/tests/portable/windows_first.hpp" \
  "$root/examples/game_loop/main.cpp" "$build"/{port/libmuster_port_rules,engine/libmuster_snapshot,content/libmuster_compiled,rules/libmuster_rules}.a -o game.exe
"$reference" compile "$root/tests/snapshots/pack.json" >compiled.json
wine game.exe compiled.json | diff --strip-trailing-cr - "$root/tests/package/game_loop.txt"
x86_64-w64-mingw32-gcc-posix -std=c99 -I "$build/include" "$root/tests/port/c_api_test.c" "my tools/muster_c.dll" \
  -o "my tools/c_api_test.exe"
wine "my tools/c_api_test.exe"

"$root/tests/portable/same_output.sh" rules "$reference" "${muster[@]}"

# conforms STATUS WORDS ARGUMENTS...   Generated runs would need RapidCheck.
conforms() {
  local status=0
  echo "conform ${*:3}"
  "${muster[@]}" conform --runs 0 "${@:3}" >said.txt 2>&1 || status=$?
  if ((status != $1)) || ! grep -qF "$2" said.txt; then
    cat said.txt
    echo "FAILED: status $status, where $1 and \`$2\` were expected"
    exit 1
  fi
}
"${muster[@]}" init >/dev/null
conforms 0 pass -- 'my tools\muster.exe' conform --serve
conforms 2 'cannot start' -- no-such-port
conforms 1 'exited with status 3' -- cmd /c exit 3
conforms 1 'printed `Welcome`' -- cmd /c echo Welcome
# The port's own complaint shows that a word arrives whole.
conforms 1 '`a "b" é\`' -- 'my tools\muster.exe' 'a "b" é\'
printf '@echo off\r\n:again\r\necho %04000d 1>&2\r\ngoto again\r\n' 0 >flood.cmd
conforms 1 'floods its stderr' --timeout 120 -- cmd /c flood.cmd

# The port's child never reads its stdin, so only the end of its job can end it.
printf '@echo off\r\n"my tools\\muster.exe" ask pack.json chance --measure silence --runs 987654 --minutes 60 --jobs 1\r\n' >hang.cmd
conforms 1 'gave no reply in 3 s' --timeout 3 -- cmd /c hang.cmd
for _ in $(seq 100); do
  pgrep -f 'runs 987654' >/dev/null || exit 0
  sleep 0.1
done
echo "FAILED: the port's child outlived it"
exit 1
