#!/usr/bin/env bash
# usage: bare_root.sh ARCHIVE. Runs the archive's program in a root that holds Debian's glibc and no other package.
set -euo pipefail
archive=$(realpath "$1")
smoke=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../portable/smoke.sh")
bare=$(mktemp -d)
trap 'rm -rf "$bare"' EXIT
cd "$bare"

mkdir proc work "my tools"
dpkg-query --listfiles libc6 | sed -n 's|^/\(.*\.so[.0-9]*\)$|\1|p' | tar --create --dereference --directory / --files-from - | tar --extract
tar --extract --file "$archive" --strip-components 1 --directory "my tools"
if find "my tools/lib" -type f -printf '/%f\n' | grep -F -f - <(dpkg-query --listfiles libc6); then
  echo "the archive must not hold those parts of glibc" >&2
  exit 1
fi
cd work
"$smoke" unshare --map-root-user --pid --fork --mount-proc --root "$bare" --wd /work "/my tools/bin/muster"
