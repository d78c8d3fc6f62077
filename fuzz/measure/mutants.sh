#!/bin/bash
# Checks every one-token mutant of the plain solutions that compiles. Each must be caught, or be
# listed in equivalent.tsv with the reason. Usage: mutants.sh [OPTION of check, for the survivors...]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mazelab=$(realpath "${MAZELAB:-build/mazelab}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

# status_of_check PROBLEM OPTION...
status_of_check() {
    rm -f mazelab.db*
    "$mazelab" check -p "$1" mutant.c --seed 1 "${@:2}" </dev/null >/dev/null 2>&1 && echo 0 || echo $?
}

# reason PROBLEM NUMBER LINE
reason() {
    LINE=$3 awk -F '\t' -v problem="$1" -v number="$2" \
        '$1 == problem && $2 == number && $3 == ENVIRON["LINE"] { print $4 }' "$here/equivalent.tsv"
}

echo '| problem | mutants | caught | equivalent | missed |'
echo '| --- | ---: | ---: | ---: | ---: |'
: >survivors
for problem in poj3083 hdu2364; do
    solution=$here/../../examples/solutions/$problem.c
    caught=0 equivalent=0 missed=0
    while IFS=$'\t' read -r number line; do
        LINE=$line awk -v number="$number" '{ print NR == number ? ENVIRON["LINE"] : $0 }' \
            "$solution" >mutant.c
        # Most fail at once, and need neither the second build nor a whole second to hang.
        status=$(status_of_check "$problem" --no-sanitize --cflags '-O0 -w' --cases 500 \
            --time-limit 0.2 --jobs 1)
        ((status != 0)) || status=$(status_of_check "$problem" "$@")
        line=${line#"${line%%[! ]*}"}
        case $status in
        0)
            why=$(reason "$problem" "$number" "$line")
            if [[ $why ]]; then ((++equivalent)); else ((++missed)); fi
            echo "| \`$problem\` | \`${line//|/\\|}\` | ${why:-**MISSED**} |" >>survivors
            echo "survives: $problem: $line" >&2
            ;;
        1) ((++caught)) ;;
        2) ;; # it does not compile
        *) exit "$status" ;;
        esac
    done < <(awk -f "$here/mutate.awk" "$solution")
    echo "| \`$problem\` | $((caught + equivalent + missed)) | $caught | $equivalent | $missed |"
done
printf '\n| problem | survivor | why it is equivalent |\n| --- | --- | --- |\n'
cat survivors
! grep -q MISSED survivors
