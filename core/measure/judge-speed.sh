#!/bin/bash
# Times solve on mixed mazes of the two judge problems, beside an accepted solution of each and
# beside just reading the file; then on two cores, and on a single maze.
# Usage: judge-speed.sh [MILLIONS OF SQUARES A FILE] [RUNS]
# shellcheck source=core/measure/common.bash
source "$(dirname "$0")/common.bash"

squares=$((${1:-200} * 1000000))
runs=${2:-5}
input=$scratch/mazes.txt

# on_input RUNS WORD...: the CPU time of a command that reads the mazes on standard input.
on_input() {
    local runs=$1
    shift
    # shellcheck disable=SC2016
    cpu_seconds "$runs" sh -c 'exec "$@" <"$0"' "$input" "$@"
}

# measure PROBLEM SIDE
measure() {
    local count=$((squares / $2 / $2)) solve=("$mazelab" solve -p "$1") peer ours row
    "${CXX:-g++}" -O2 -w "${MAZELAB_SHARED:-../shared}/peers/$1.cpp" -o "$scratch/peer"
    "$mazelab" gen -p "$1" --size "$2" --count "$count" --seed 1 --quiet >"$input"
    cmp <("$scratch/peer" <"$input") <("${solve[@]}" "$input")
    peer=$(on_input 1 "$scratch/peer")
    ours=$(on_input "$runs" "${solve[@]}" --jobs 1)
    row="| \`$1\`, $2×$2 | $(ratio "$peer" "${count}e-6" '%.1f µs') |"
    row+=" $(ratio "$ours" "${count}e-6" '%.2f µs') |"
    for isa in avx512 avx2 scalar; do
        if "${solve[@]}" --solver "flood-$isa" <<<0 2>/dev/null; then
            row+=" $(ratio "$peer" "$(MAZELAB_ISA=$isa on_input "$runs" "${solve[@]}" --jobs 1)" %.1f×) |"
        else
            row+=' not here |'
        fi
    done
    row+=" $(ratio "$ours" "$(on_input "$runs" dd of=/dev/null bs=256K)" %.1f) |"
    row+=" $(two_cores "${solve[@]}" "$input") |"
    "$mazelab" gen -p "$1" --size "$2" --count 1 --seed 1 >"$input"
    echo "$row $(ratio "$(wall_seconds 100 "${solve[@]}" "$input")" 0.001 '%.2f ms') |"
}

echo '| mixed mazes | accepted solution | solve | AVX-512 | AVX2 | scalar | times reading | two cores | one maze |'
echo '| --- | --- | --- | --- | --- | --- | --- | --- | --- |'
measure poj3083 40
measure hdu2364 80
