name: adr-guard
description: Checks the Architecture Decision Records, and fails on the faults that a change brings.
branding:
  icon: shield
  color: blue

inputs:
  base:
    description: The revision to compare with. By default it follows from the event. `none` checks the whole log.
    default: ""
  dirs:
    description: The folders that hold records, one on each line. By default they are configured, or found by name.
    default: ""
  strict:
    description: "`true` fails on warnings too."
    default: "false"
  drift:
    description: "`true` also holds the records against the code and pages of the whole tree."
    default: "false"
  working-directory:
    description: Where the repository is checked out.
    default: .

runs:
  using: composite
  steps:
    # In its own folder, so that the checked repository's .npmrc and scripts have no part in it.
    - name: Build adr-guard
      shell: bash
      working-directory: ${{ github.action_path }}
      run: "[ -f dist/bin.cjs ] || { npm ci --include=dev --ignore-scripts --no-audit --no-fund && node scripts/build.mjs --unchecked; }"
    # Every value goes through the environment, so none is ever read as shell.
    - name: Check the records
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_DIRS: ${{ inputs.dirs }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_DRIFT: ${{ inputs.drift }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        PUSHED_OVER: ${{ github.event.before }}
        QUEUED_ON: ${{ github.event.merge_group.base_sha }}
        PULL_BASE: ${{ github.event.pull_request.base.ref }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: bash "$GITHUB_ACTION_PATH/action/verify.sh"
