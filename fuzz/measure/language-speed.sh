#!/bin/bash
# Times check on one solution of poj3083 in each language: right, then with a wrong answer on long
# routes, then with a hang on long walks. Every run starts with no builds and no database.
# Usage: language-speed.sh [SECONDS]
set -euo pipefail
export LC_ALL=C
mazelab=$(realpath "${MAZELAB:-build/mazelab}")
here=$(realpath "$(dirname "$0")")
seconds=${1:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache MAZELAB_DB=$work/mazelab.db

# check ARGUMENT...: leaves its JSON in `result`.
check() {
    rm -rf cache mazelab.db*
    "$mazelab" check -p poj3083 "$@" --seed 1 --json >result 2>/dev/null
}

# seconds_to_catch VERDICT SOURCE EDIT
seconds_to_catch() {
    local faulty=faulty.${2##*.} start=$EPOCHREALTIME
    sed "$3" "$2" >"$faulty"
    check "$faulty" || true
    jq -e --arg verdict "$1" '.disagreements[0].verdict == $verdict' result >/dev/null &&
        awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { printf "%.1f", end - start }'
}

# row NAME SOURCE EDIT_TO_ERR EDIT_TO_HANG
row() {
    local rate wrong hang
    check "$2" --time "$seconds"
    rate=$(jq '.cases / .seconds | floor' result)
    wrong=$(seconds_to_catch wrong-answer "$2" "$3")
    hang=$(seconds_to_catch timeout "$2" "$4")
    echo "| $1 | $rate | $wrong | $hang |"
}

c=$here/../../examples/solutions/poj3083.c
c_errs='s/return squares\[y\]\[x\];/return squares[y][x] % 20;/'
c_hangs='s/^    return squares;/for (volatile int n = squares; n > 20;) {} &/'
sed '1i #include <bits/stdc++.h>' "$c" >all_headers.cpp

echo '| language | cases a second | seconds to a wrong answer | seconds to a hang |'
echo '| --- | ---: | ---: | ---: |'
row C "$c" "$c_errs" "$c_hangs"
row "C++ with \`<bits/stdc++.h>\`" all_headers.cpp "$c_errs" "$c_hangs"
row Python "$here/standalone/poj3083.py" 's/return squares\[x, y\]/& % 20/' \
    's/^    return squares$/    while squares > 20: pass\n&/'
row Java "$here/standalone/poj3083.java" 's/return squares\[at\[1\]\]\[at\[0\]\]/& % 20/' \
    's/return squares;/while (squares > 20); &/'
