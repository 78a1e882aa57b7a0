#!/usr/bin/env bash
# Fetches what the event is to be compared with, which adr-guard itself never does, and runs `verify`.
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
if [ "$base" = none ]; then
  base=
elif [ -n "$base" ]; then
  if ! has "$base" && git check-ref-format "refs/heads/${base#origin/}"; then
    if fetch_branch "${base#origin/}"; then base=origin/${base#origin/}; fi
  fi
elif [ -n "${GITHUB_BASE_REF:-}" ]; then
  fetch_branch "$GITHUB_BASE_REF" || refuse "the base branch $unfetched"
  base=origin/$GITHUB_BASE_REF
elif [ -n "${QUEUED_ON:-}" ]; then
  fetch_commit "$QUEUED_ON" || refuse "the base of the merge group $unfetched"
  base=$QUEUED_ON
elif [ -n "$default" ] && [ "${GITHUB_REF:-}" != "refs/heads/$default" ]; then
  base=origin/$default
elif [[ ${PUSHED_OVER:-} == *[!0]* ]]; then
  if fetch_commit "$PUSHED_OVER"; then
    base=$PUSHED_OVER
  else
    echo '::notice title=adr-guard::the commit that this push replaced is gone, so every finding counts'
  fi
fi
[ -z "$base" ] || flags+=("--base=$base")

# For this event the checkout is the base branch, and would pass whatever the pull request holds.
if [ "${GITHUB_EVENT_NAME:-}" = pull_request_target ]; then
  fetch_commit "$PULL_HEAD" || refuse "the pull request $unfetched"
  flags+=("--rev=$PULL_HEAD")
fi

flags+=(--)
while read -r dir; do
  [ -z "$dir" ] || flags+=("$dir")
done <<<"${INPUT_DIRS:-}"

exec node "$GITHUB_ACTION_PATH/dist/bin.cjs" verify "${flags[@]}"
