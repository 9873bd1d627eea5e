name: Muster
description: Puts `muster` on the PATH of a Linux runner, built once for each of its commits, and checks content packs.
inputs:
  check:
    description: The pack, or the folder of packs, to check. If it is empty, nothing is checked.
    default: packs
  strict:
    description: With `true`, warnings and waivers are refused.
    default: "false"
runs:
  using: composite
  steps:
    - name: Find Muster's commit
      id: muster
      shell: bash
      # GitHub downloads an action without its repository, and `git archive` then writes the commit here.
      run: |
        [[ $RUNNER_OS == Linux ]] || { echo "::error::Muster's action needs a Linux runner"; exit 1; }
        commit='$Format:%H$'
        [[ $commit != *Format* ]] || commit=$(git -C "$GITHUB_ACTION_PATH" rev-parse HEAD)
        echo "key=muster-$RUNNER_ARCH-$commit" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v4
      id: cache
      with:
        key: ${{ steps.muster.outputs.key }}
        path: ${{ runner.temp }}/muster-archive
    - name: Build Muster
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        mkdir -p "$RUNNER_TEMP/muster-archive"
        docker run --rm --volume "$GITHUB_ACTION_PATH:/source:ro" --volume "$RUNNER_TEMP/muster-archive:/archive" debian:12 \
          bash -c 'cp -r /source /muster && /muster/dev archive && cp /muster/build/release/muster-*.tar.gz /archive'
    # It is saved at once, and not at the job's end, which a failing check would skip.
    - uses: actions/cache/save@v4
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        key: ${{ steps.muster.outputs.key }}
        path: ${{ runner.temp }}/muster-archive
    - name: Install Muster
      shell: bash
      run: |
        mkdir -p "$RUNNER_TEMP/muster"
        tar --extract --file "$RUNNER_TEMP"/muster-archive/*.tar.gz --strip-components 1 --directory "$RUNNER_TEMP/muster"
        echo "$RUNNER_TEMP/muster/bin" >>"$GITHUB_PATH"
    - name: Check the packs
      if: inputs.check != ''
      shell: bash
      env:
        PACKS: ${{ inputs.check }}
        STRICT: ${{ inputs.strict }}
      run: |
        flags=(--format github)
        case ${STRICT,,} in
        true) flags+=(--strict) ;;
        false) ;;
        *) echo "::error::The input strict takes true or false" && exit 2 ;;
        esac
        muster check "${flags[@]}" -- "$PACKS"
