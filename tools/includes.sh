#!/usr/bin/env bash
# Fails if an include runs against the layers, or a library is used outside its one place.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

status=0
# forbid PATTERN REASON PATH...: tests and measurements may use anything.
forbid() {
    if grep -rnE --include='*.[ch]' --include='*.cpp' --exclude-dir=tests --exclude-dir=measure \
        "$1" "${@:3}"; then
        echo "includes: $2" >&2
        status=1
    fi
}

forbid '#include "(gen|results|fuzz|bench|cli)/' "core uses nothing else" core
forbid '#include "(results|fuzz|bench|cli)/' "gen uses only core" gen
forbid '#include "(gen|fuzz|bench|cli)/' "results uses only core" results
forbid '#include "(bench|cli)/' "fuzz uses only core, gen and results" fuzz
forbid '#include "cli/' "nothing uses cli" bench
forbid '#include <sqlite3' "only results sees SQLite" core gen fuzz bench cli
forbid '#include "core/candidates/(process|compile)/|<(spawn|sys/wait)\.h>|g_spawn' \
    "inside core, only candidates knows about processes" --exclude-dir=candidates core
exit "$status"
