# shellcheck shell=bash disable=SC2034 # the scripts that source this use its variables
# What the tests of the C# package share. Each takes MUSTER as its first argument, and works in a folder of its own.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
muster=$(realpath "$1")
package=$root/port/unity
nunit=/usr/lib/cli/nunit.framework-2.6.3/nunit.framework.dll
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

compile() { mcs -warn:4 -warnaserror -optimize "$@"; }

# With -checked, an integer overflow throws, except where the code says `unchecked`.
compile_package() { compile -checked -target:library -out:Muster.dll "-recurse:$package/Runtime/*.cs"; }

fail() {
  printf 'FAILED: %s\n' "$*"
  exit 1
}
