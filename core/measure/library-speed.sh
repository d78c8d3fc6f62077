#!/bin/bash
# Times the default solver of shortest in bench, beside the better of Boost Graph and libtcod, and
# beside the best of its own variants.
# Usage: library-speed.sh [SIDES] [SECONDS A CELL]
# shellcheck source=core/measure/common.bash
source "$(dirname "$0")/common.bash"

read -ra sides <<<"${1:-41 301 1000}"
seconds=${2:-4}
root=$(dirname "$0")/../..
flags=(-O2 -DNDEBUG -shared -fPIC -I "$root/core/include")
"${CXX:-c++}" "${flags[@]}" "$root/examples/plugins/boost.cpp" -o "$scratch/boost.so"
"${CC:-cc}" "${flags[@]}" "$root/examples/plugins/libtcod.c" -ltcod -o "$scratch/libtcod.so"

candidates=("boost=$scratch/boost.so" "libtcod=$scratch/libtcod.so")
for solver in $("$mazelab" list solvers -p shortest --json | jq -r '.solvers[] | select(.available).name'); do
    candidates+=(--solver "$solver")
done

echo "| family |$(printf ' %s² |' "${sides[@]}") auto ÷ best variant |"
echo "| --- |$(printf ' --- |%.0s' "${sides[@]}") --- |"
for family in $(families); do
    row="| $family |" own=
    for side in "${sides[@]}"; do
        "$mazelab" bench -p shortest "${candidates[@]}" --family "$family" --size "$side" \
            --time "$seconds" --db "$scratch/mazelab.db" --quiet --json >"$scratch/bench.json"
        read -r auto library variant < <(jq -r '.timings | map({(.solver): .ns_per_maze}) | add
            | [.auto, ([.boost, .libtcod | values] | min), (del(.boost, .libtcod) | [.[]] | min)]
            | @tsv' "$scratch/bench.json")
        row+=" $(ratio "$library" "$auto" %.0f×) |"
        own+="${own:+, }$(ratio "$auto" "$variant" %.2f)"
    done
    echo "$row $own |"
done
