#!/usr/bin/env bash
# How often `mazelab compare` raises a false alarm, and how often it finds a planted slowdown.
# Exits 1 if a target is missed. SELF and PLANTED set the counts of comparisons, and CELL_SECONDS
# the most that one may take.
set -euo pipefail
# shellcheck source=bench/measure/standalone/planted.bash
source "$(dirname "$0")/standalone/planted.bash"
mazelab=$(realpath "${MAZELAB:-build/mazelab}")
self=${SELF:-200} planted=${PLANTED:-20} cell_seconds=${CELL_SECONDS:-15}
families=(backtracker random-walls rooms)

scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$mazelab" kept-mazelab
solver=$("$mazelab" list solvers -p shortest --json | jq -r '.solvers[1].name')
for percent in 0 2 4; do
    planted_source $percent $percent.c
    planted_plugin $percent $percent.so
done

# compare_one PERCENT LOAD NUMBER: programs and workers take turns. Appends a line to the results.
compare_one() {
    local pair=(0.c "$1.c")
    if (($3 % 2 && $1)); then
        pair=(0.so "$1.so")
    elif (($3 % 2)); then
        pair=(kept-mazelab "$mazelab" --solver "$solver")
    fi
    { "$mazelab" compare -p shortest "${pair[@]}" --family "${families[$3 % 3]}" --size 301 \
        --seed "$3" --time "$cell_seconds" --json --quiet 2>>errors.log || (($? == 1)); } |
        jq -c --argjson percent "$1" --arg load "$2" \
            '.comparisons[0] + {$percent, $load, seconds}' >>results.json
}

# stream LOAD FIRST STEP SELF PLANTED: every STEP-th comparison of each kind, from FIRST.
stream() {
    local number
    for ((number = $2; number < $4; number += $3)); do
        compare_one 0 "$1" $number
    done
    for ((number = $2; number < $5; number += $3)); do
        compare_one 2 "$1" $number
        compare_one 4 "$1" $number
    done
}

# A stream on every core is each other's load. One that ends early spins until all have.
cores=$(nproc)
busy_self=$((self * 3 / 4)) busy_planted=$((planted / 2))
streams=()
for ((core = 0; core < cores; core++)); do
    (
        trap 'touch "ended-$core"' EXIT
        stream busy $core "$cores" $busy_self $busy_planted
        touch "ended-$core"
        while ended=(ended-*) && ((${#ended[@]} < cores)); do :; done
    ) &
    streams+=($!)
done
for process in "${streams[@]}"; do
    wait "$process" || { cat errors.log >&2 && exit 3; }
done
stream idle 0 1 $((self - busy_self)) $((planted - busy_planted))

jq -rs '
    def count(verdict): map(select(.verdict == verdict)) | length;
    def median: sort | .[length / 2 | floor];
    def places(n): . * pow(10; n) | round / pow(10; n);
    "| planted slowdown | other cores | comparisons | slower | faster | same | unsure | median ratio | median time |",
    "| --- | --- | --: | --: | --: | --: | --: | --: | --: |",
    (group_by([.percent, .load])[] |
        "| \(if .[0].percent > 0 then "\(.[0].percent)%" else "none" end) | \(.[0].load) | \(length)"
        + " | \(count("slower")) | \(count("faster")) | \(count("same")) | \(count("unsure"))"
        + " | \(map(.ratio) | median | places(3)) | \(map(.seconds) | median | places(1)) s |")' results.json
jq -es '
    def of(percent): map(select(.percent == percent));
    def share(verdict): (map(select(.verdict == verdict)) | length) / length;
    (of(0) | share("slower") + share("faster")) <= 1 / 200 and (of(2) | share("slower")) >= 0.9
    and (of(4) | share("slower")) == 1 and (map(.seconds) | sort | .[length / 2 | floor]) <= 3
' results.json >/dev/null || { echo "calibrate: a target was missed" >&2 && exit 1; }
