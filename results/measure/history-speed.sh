#!/bin/bash
# Times the named queries, the report, merge and prune on three years of made-up nightly rows.
# Usage: history-speed.sh [NIGHTS]
set -euo pipefail

mazelab=$(realpath "${MAZELAB:-build/mazelab}")
nights=${1:-1100}
rows=$(realpath "$(dirname "$0")/../tests/nights.sql")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset MAZELAB_DB

: >empty.db
"$mazelab" merge empty.db >/dev/null
sqlite3 -cmd "PRAGMA cache_size = -200000; CREATE TEMP TABLE plan AS SELECT $nights AS nights" \
    mazelab.db <"$rows"

# row RUNS ARGUMENTS [NOTE]: the median time by the clock.
row() {
    hyperfine --shell=none --runs "$1" --export-json time.json "'$mazelab' $2" >/dev/null 2>&1
    printf "| \`%s\`%s | %.3f |\n" "$2" "${3:-}" "$(jq '.results[0].median' time.json)"
}

printf '| command | seconds |\n| --- | ---: |\n'
for name in $("$mazelab" query --json | jq -r '.queries[].name'); do
    row 5 "query $name"
done
row 5 report
row 1 'merge mazelab.db --db all.db'
row 1 'merge mazelab.db --db all.db' ', again'
row 1 "prune --older-than $((nights / 3)) --db all.db"
printf '\n%s timings; the database has %s, and the report %s.\n' \
    "$(sqlite3 mazelab.db 'SELECT count(*) FROM timings')" \
    "$(stat -c %s mazelab.db | numfmt --to=si --suffix=B)" \
    "$(stat -c %s mazelab-report.html | numfmt --to=si --suffix=B)"
