#!/bin/bash
# For each planted fault, the seconds that random mazes, `check` and `fuzz` take to find it, with
# compiling and, for the last two, shrinking. Usage: faults.sh [FAULT...]
set -euo pipefail
# shellcheck source=fuzz/tests/faults/faults.bash
source "$(dirname "$0")/../tests/faults/faults.bash"
mazelab=$(realpath "${MAZELAB:-build/mazelab}")
readonly most_seconds=6
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

now() {
    echo "${EPOCHREALTIME/[.,]/}"
}

# random_mazes PROBLEM NAME: a usual stress test, on the random families. Exits 1 on a finding.
random_mazes() {
    local start runs=0 families
    start=$(now)
    mapfile -t families < <("$mazelab" list families -p "$1" --json |
        jq -r '.families[] | select(.kind == "random").name')
    gcc -O2 -w -o program "$2.c"
    while (($(now) - start < most_seconds * 1000000)); do
        "$mazelab" gen -p "$1" --family "${families[runs % ${#families[@]}]}" --count 100 \
            --seed $((++runs)) >input
        "$mazelab" solve -p "$1" input >expected
        (ulimit -t 1 -f 1000 -v 500000 && ./program <input >actual) && cmp -s expected actual ||
            return 1
    done
}

# search COMMAND PROBLEM NAME
search() {
    rm -rf mazelab.db*
    "$mazelab" "$1" -p "$2" "$3.c" --seed 1 --time $most_seconds --json "${@:4}" >"$1.json"
}

# Prints the seconds that a command took to exit 1, or a dash if it exited 0.
seconds_to_find() {
    local start status=0
    start=$(now)
    "$@" 2>/dev/null || status=$?
    case $status in
    0) echo – ;;
    1) awk -v micro=$(($(now) - start)) 'BEGIN { printf "%.1f\n", micro / 1e6 }' ;;
    *) echo "exit $status" ;;
    esac
}

echo '| problem | fault | random mazes | check | fuzz | verdict | shrunk to squares |'
echo '| --- | --- | ---: | ---: | ---: | --- | ---: |'
# shellcheck disable=SC2046 # the names are single words
(($#)) || set -- $(fault_names "")
for name; do
    plant "$name"
    problem=$(fault_fact "$name" problem)
    echo "| \`$problem\` | $(fault_fact "$name" fault)" \
        "| $(seconds_to_find random_mazes "$problem" "$name")" \
        "| $(seconds_to_find search check "$problem" "$name")" \
        "| $(seconds_to_find search fuzz "$problem" "$name" --corpus "corpus-$name")" \
        "| $(jq -r '.disagreements[0].verdict // ""' check.json) | $(squares_found <check.json) |"
done
