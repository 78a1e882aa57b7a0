#!/usr/bin/env bash
# Fetches what the event is to be compared with, which adr-guard itself never does, and runs `verify` and `changes`.
set -euo pipefail

refuse() {
  echo "::error title=adr-guard::$1"
  exit 2
}

has() {
  git rev-parse --quiet --verify --end-of-options "$1^{commit}" >/dev/null
}

fetch() {
  git fetch --quiet --no-tags --no-recurse-submodules "$@"
}

# Without credentials, a clone that has the branch from `fetch-depth: 0` still does.
fetch_branch() {
  fetch origin "+refs/heads/$1:refs/remotes/origin/$1" || has "origin/$1"
}

fetch_commit() {
  has "$1" || fetch origin "$1"
}

flags=(--format github)
scope=()
flag_if() {
  case $2 in
    true | True | TRUE) flags+=("--$1") ;;
    false | False | FALSE | '') ;;
    *) refuse "the input '$1' must be true or false" ;;
  esac
}
flag_if strict "${INPUT_STRICT:-}"
flag_if drift "${INPUT_DRIFT:-}"

git rev-parse --git-dir >/dev/null || refuse 'there is no repository here; run actions/checkout before this step'
unfetched='could not be fetched; give actions/checkout "fetch-depth: 0"'
if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
  # The checkout may have left a refspec that does not lead to HEAD.
  fetch --unshallow origin "$(git rev-parse HEAD)" || refuse "the history $unfetched"
fi

default=${DEFAULT_BRANCH:-}
if [ -n "$default" ] && fetch_branch "$default"; then
  has origin/HEAD || git symbolic-ref refs/remotes/origin/HEAD "refs/remotes/origin/$default"
fi

base=${INPUT_BASE:-}
target=${GITHUB_BASE_REF:-${PULL_BASE:-}}
trunk=$default
# A branch that is compared with itself has nothing new, so a push to it is compared with its earlier tip.
if [ "refs/heads/${base#origin/}" = "${GITHUB_REF:-}" ] && [ -z "$target" ]; then
  trunk=${base#origin/}
  base=
fi

if [ "$base" = none ]; then
  base=
elif [ -n "$base" ]; then
  if ! has "$base" && git check-ref-format "refs/heads/$base"; then
    if fetch_branch "${base#origin/}" 2>/dev/null; then
      base=origin/${base#origin/}
    elif fetch -- origin "$base"; then
      base=$(git rev-parse FETCH_HEAD)
    fi
  fi
elif [ -n "$target" ]; then
  fetch_branch "$target" || refuse "the base branch $unfetched"
  base=origin/$target
elif [ -n "${QUEUED_ON:-}" ]; then
  fetch_commit "$QUEUED_ON" || refuse "the base of the merge group $unfetched"
  base=$QUEUED_ON
elif [ -n "$trunk" ] && [ "${GITHUB_REF:-}" != "refs/heads/$trunk" ]; then
  base=origin/$trunk
elif [[ ${PUSHED_OVER:-} == *[!0]* ]]; then
  if fetch_commit "$PUSHED_OVER"; then
    base=$PUSHED_OVER
  else
    echo '::notice title=adr-guard::the commit that this push replaced is gone, so every finding counts'
  fi
fi
[ -z "$base" ] || scope+=("--base=$base")

# For this event the checkout is not the pull request, and would pass whatever that holds.
tip=HEAD
if [ "${GITHUB_EVENT_NAME:-}" = pull_request_target ]; then
  fetch_commit "$PULL_HEAD" || refuse "the pull request $unfetched"
  tip=$PULL_HEAD
  scope+=("--rev=$tip")
fi

# A sparse or filtered checkout lacks the text of records. Comparing them with nothing has git fetch it at once.
if [ "$(git config remote.origin.promisor)" = true ]; then
  for revision in "$tip" "origin/$default" "$(git merge-base -- "$tip" "${base:-$tip}")"; do
    if has "$revision"; then
      git diff --shortstat --no-textconv "$(git hash-object -t tree /dev/null)" "$revision" -- \
        ':(top,icase)*.md*' ':(top,icase)*.markdown' ':(top,icase)*.rst' ':(top,icase)*.adoc' ':(top,icase)*.asciidoc' \
        ':(top)*.adr-dir' ':(top)*adrs.toml' ':(top)*.log4brains.yml' ':(top)adr-guard.config.*' ':(top)package.json' \
        >/dev/null || refuse 'the records could not be fetched; take "filter" and "sparse-checkout" off actions/checkout'
    fi
  done
  # `changes` reads the changed files for their citations.
  [ -z "$base" ] || git diff --shortstat --no-textconv "$base...$tip" -- >/dev/null || true
fi

scope+=(--)
while read -r dir; do
  [ -z "$dir" ] || scope+=("$dir")
done <<<"${INPUT_DIRS:-}"

node "$GITHUB_ACTION_PATH/dist/bin.cjs" fetch ||
  refuse 'the external logs could not be fetched; the log of this step says why, and docs/guides/organisation.md how to log in'

status=0
node "$GITHUB_ACTION_PATH/dist/bin.cjs" verify "${flags[@]}" "${scope[@]}" || status=$?
[ "$status" != 2 ] || refuse 'the check could not run; the log of this step says why'

# It only informs, so it cannot change the verdict.
if [ -n "$base" ] && [ -n "${GITHUB_STEP_SUMMARY:-}" ]; then
  node "$GITHUB_ACTION_PATH/dist/bin.cjs" changes --format markdown "${scope[@]}" >>"$GITHUB_STEP_SUMMARY" ||
    echo '::notice title=adr-guard::the changes to the log are not in the job summary; the log of this step says why'
fi
exit "$status"
