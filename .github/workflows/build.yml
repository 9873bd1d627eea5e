name: build
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  linux:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged --init # the archive is tested in a root of its own
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - run: |
          git config --global --add safe.directory "$PWD"
          .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: muster-linux
          path: |
            build/release/muster-*.tar.gz
            build/release/muster_*.deb

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with: { check: content/packs }

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, preset: vcpkg-msvc }
          - { os: macos-latest, preset: vcpkg }
    runs-on: ${{ matrix.os }}
    env:
      PRESET: ${{ matrix.preset }}
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/build/vcpkg-cache,readwrite
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        id: vcpkg
        with: { repository: microsoft/vcpkg, path: build/vcpkg-source }
      - uses: actions/cache@v4
        with:
          path: build/vcpkg-cache
          key: vcpkg-${{ matrix.os }}-${{ hashFiles('vcpkg.json') }}-${{ steps.vcpkg.outputs.commit }}
          restore-keys: vcpkg-${{ matrix.os }}-
      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - if: runner.os == 'macOS'
        run: brew install ninja autoconf autoconf-archive automake libtool
      - name: Build
        shell: pwsh # Git's bash has a link.exe of its own
        # VCPKG_ROOT is set only now, because Visual Studio points it at its own copy.
        run: |
          $env:VCPKG_ROOT = "$env:GITHUB_WORKSPACE/build/vcpkg-source"
          cmake --preset $env:PRESET && cmake --build --preset $env:PRESET
      - name: Use the program
        run: |
          root=$PWD
          muster=$root/build/$PRESET/bin/muster
          mkdir build/smoke && cd build/smoke
          "$root/tests/portable/smoke.sh" "$muster"
          "$muster" conform --runs 20 -- "$muster" conform --serve
      - uses: actions/upload-artifact@v4
        with:
          name: muster-${{ matrix.os }}
          path: build/${{ matrix.preset }}/bin
