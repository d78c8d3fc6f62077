#!/bin/bash
# Times gen on perfect mazes, text written, beside a plain C backtracker; then on two cores.
# A second table has the nanoseconds a square of every family.
# Usage: gen-speed.sh [MILLIONS OF SQUARES A RUN] [ROUNDS]. Each figure is the best of the rounds.
set -euo pipefail
export LC_ALL=C

mazelab=${MAZELAB:-build/mazelab}
squares=$((${1:-100} * 1000000))
rounds=${2:-5}
families=(backtracker prim division wilson)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${CC:-cc}" -O2 -o "$scratch/peer" "$(dirname "$0")/standalone/plain_backtracker.c"

# record NAME COMMAND...: appends the run's wall, user and system seconds to the file NAME.
record() {
    local TIMEFORMAT='%R %U %S' name=$1
    shift
    { time "$@" >/dev/null; } 2>>"$scratch/$name"
}

least() {
    awk "{ print $2 }" "$scratch/$1" | sort -g | sed -n 1p
}

cpu() {
    least "$1" "\$2 + \$3"
}

ratio() {
    awk -v a="$1" -v b="$2" -v format="$3" 'BEGIN { printf format, a / b }'
}

echo "| size | plain backtracker | $(printf '%s | ' "${families[@]}")two cores against one |"
echo '| --- | --- | --- | --- | --- | --- | --- |'
for side in 41 301 2001; do
    count=$((squares / side / side + 1))
    gen=("$mazelab" gen -p shortest --tier extended --size "$side" --count "$count" --seed 1)
    for ((round = 0; round < rounds; round++)); do
        record "peer-$side" "$scratch/peer" "$side" "$count"
        for family in "${families[@]}"; do
            record "$family-$side" "${gen[@]}" --family "$family" --jobs 1
        done
        record "two-$side" "${gen[@]}" --family backtracker --jobs 2
    done
    peer=$(cpu "peer-$side")
    row="| $side×$side | $(ratio $((count * side * side / 1000000)) "$peer" '%.0f M squares/s') |"
    for family in "${families[@]}"; do
        row+=" $(ratio "$peer" "$(cpu "$family-$side")" '%.1f×') |"
    done
    echo "$row $(ratio "$(least "backtracker-$side" "\$1")" "$(least "two-$side" "\$1")" '%.2f×') |"
done

printf '\n| family | 41² | 301² | 2001² |\n| --- | ---: | ---: | ---: |\n'
for family in $("$mazelab" list families -p shortest --json | jq -r '.families[].name'); do
    row="| $family |"
    for side in 41 301 2001; do
        count=$((squares / 2 / side / side + 1))
        for ((round = 0; round < rounds; round++)); do
            record "each-$family-$side" "$mazelab" gen -p shortest --tier extended --size "$side" \
                --count "$count" --seed 1 --family "$family" --jobs 1
        done
        row+=" $(ratio "$(cpu "each-$family-$side")e9" $((count * side * side)) %.1f) |"
    done
    echo "$row"
done
