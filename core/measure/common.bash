# shellcheck shell=bash
# What the speed scripts of the solvers share.
set -euo pipefail
export LC_ALL=C

mazelab=${MAZELAB:-build/mazelab}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# cpu_seconds RUNS WORD...: the mean user and system time of a command.
cpu_seconds() {
    local runs=$1
    shift
    hyperfine --shell none --runs "$runs" --export-json "$scratch/times.json" "${*@Q}" &>/dev/null
    jq '.results[0] | .user + .system' "$scratch/times.json"
}

# wall_seconds RUNS WORD...: the median time that a command takes.
wall_seconds() {
    cpu_seconds "$@" >/dev/null
    jq '.results[0].median' "$scratch/times.json"
}

# two_cores WORD...: how many times as fast a command is with two jobs as with one.
two_cores() {
    ratio "$(wall_seconds 15 "$@" --jobs 1)" "$(wall_seconds 15 "$@" --jobs 2)" %.2f×
}

# ratio A B FORMAT
ratio() {
    awk -v a="$1" -v b="$2" -v format="$3" 'BEGIN { printf format, a / b }'
}

# The families of shortest, or those in $FAMILIES.
families() {
    echo "${FAMILIES:-$("$mazelab" list families -p shortest --json | jq -r '.families[].name')}"
}
