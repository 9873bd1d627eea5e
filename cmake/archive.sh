#!/usr/bin/env bash
# usage: archive.sh BUILD_DIR. Packs the program with every library that it loads except glibc's, and prints the
# archive's path. The libraries must be those of Debian packages, since it takes their licences from there.
set -euo pipefail
build=$(cd "$1" && pwd)
name=$("$build/bin/muster" --version | tr ' ' -)-linux-$(uname -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
top=$scratch/$name

cmake --install "$build" --component program --prefix "$top" --strip >/dev/null
mkdir -p "$top/lib/muster" "$top/share/doc/muster/licences"
for library in $(ldd "$top/bin/muster" | awk '$2 == "=>" { print $3 }'); do
  # dpkg may know the file under /lib or under /usr/lib.
  real=$(realpath "$library")
  owner=$(dpkg-query --search "*${real#/usr}" | sed -n '1s/:.*//p')
  [[ $owner != libc6 ]] || continue
  cp --dereference "$library" "$top/lib/muster"
  cp --dereference "/usr/share/doc/$owner/copyright" "$top/share/doc/muster/licences/$owner"
done
# Unlike a RUNPATH, an RPATH also serves the libraries' own needs.
# shellcheck disable=SC2016 # the loader expands it
patchelf --force-rpath --set-rpath '$ORIGIN/../lib/muster' "$top/bin/muster"

tar --create --gzip --owner=0 --group=0 --sort=name --file "$build/$name.tar.gz" --directory "$scratch" "$name"
echo "$build/$name.tar.gz"
