#!/bin/bash
# Draws the pictures of families.md into this folder.
set -euo pipefail

mazelab=${MAZELAB:-build/mazelab}
folder=$(dirname "$0")
declare -A drawn

# A family is shown for the first of these problems that it suits.
for problem in shortest poj3083 hdu2364; do
    for family in $("$mazelab" list families -p "$problem" --json | jq -r '.families[].name'); do
        [[ ${drawn[$family]-} ]] && continue
        drawn[$family]=yes
        "$mazelab" gen -p "$problem" --family "$family" --size 39x23 --seed 5 |
            "$mazelab" convert - -p "$problem" -o "$folder/$family.svg" --quiet
    done
done
