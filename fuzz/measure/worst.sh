#!/bin/bash
# Runs worst from an empty database, for each quantity and several seeds.
# Usage: worst.sh [SECONDS A RUN] [SEEDS]
set -euo pipefail

mazelab=${MAZELAB:-build/mazelab}
seconds=${1:-15}
seeds=${2:-3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# search PROBLEM QUANTITY OPTION...: the value that each seed reaches, as "LEAST" or "LEAST–MOST".
search() {
    for ((seed = 1; seed <= seeds; seed++)); do
        rm -f "$scratch"/*
        "$mazelab" worst -p "$1" --maximize "$2" "${@:3}" --seed "$seed" --db "$scratch/db" --json -q
    done | jq -sr 'map(.value) | [min, max] | unique | map(tostring) | join("–")'
}

echo "| problem, size | quantity | the best of 200 grids | after $seconds s |"
echo '| --- | --- | --- | --- |'
while read -r problem size quantity; do
    built=$(search "$problem" "$quantity" --size "$size" --cases 200)
    found=$(search "$problem" "$quantity" --size "$size" --time "$seconds")
    echo "| \`$problem\`, $size×$size | \`$quantity\` | $built | $found |"
done <<EOF
poj3083 40 left
poj3083 40 right
poj3083 40 shortest
poj3083 40 frontier
hdu2364 80 shortest
EOF
