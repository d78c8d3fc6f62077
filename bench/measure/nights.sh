#!/usr/bin/env bash
# Six nights of one source file, which becomes 20% slower on the third. Exits 1 if any exits wrongly.
set -euo pipefail
# shellcheck source=bench/measure/standalone/planted.bash
source "$(dirname "$0")/standalone/planted.bash"
mazelab=$(realpath "${MAZELAB:-build/mazelab}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

missed=0
# night DESCRIPTION PERCENT EXPECTED [OPTION]
night() {
    local status=0 result
    planted_source "$2" mine.c
    result=$("$mazelab" nightly -p shortest mine.c --time "${NIGHT_SECONDS:-6}" --json --quiet "${@:4}") ||
        status=$?
    ((status == $3)) || missed=1
    jq -r --arg night "$1" --arg status $status '"| \($night) | \(.baselines[0].status) | "
        + "\(.comparisons[0].ratio | if . then . * 1000 | round / 1000 else "" end) | \($status) |"' <<<"$result"
}

echo '| night | baseline | ratio | exit |'
echo '| --- | --- | --: | --: |'
night new 0 0
night unchanged 0 0
night '20% slower' 20 1
night 'still slower' 20 1
night accepted 20 0 --accept
night unchanged 20 0
exit $missed
