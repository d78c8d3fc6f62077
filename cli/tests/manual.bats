load helpers

# Runs the mazelab lines of a page's sh blocks in order. Each exits 0, unless it ends in "# exits N".
run_page() {
    local line wanted status
    cp -r "$MAZELAB_SOURCE/examples" .
    while read -r line; do
        wanted=0 status=0
        [[ ! $line =~ \#\ exits\ ([0-9]) ]] || wanted=${BASH_REMATCH[1]}
        bash -c "$line" </dev/null >log 2>&1 || status=$?
        ((status == wanted)) || {
            echo "$1: '$line' exited $status" && tail -20 log && return 1
        }
        echo "$line" >>"$BATS_TEST_TMPDIR/ran"
    done < <(sed -n '/^\x60\{3\}sh$/,/^\x60\{3\}$/p' "$1" | grep -E '^(mazelab|cc|printf) ')
}

@test "the commands that the manual shows work" {
    local page
    for page in "$MAZELAB_SOURCE"/README.md "$MAZELAB_SOURCE"/docs/*.md; do
        cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")"
        run_page "$page"
    done
    (($(wc -l <"$BATS_TEST_TMPDIR/ran") >= 20))
}

@test "the manual's links lead somewhere" {
    local page link
    for page in "$MAZELAB_SOURCE"/README.md "$MAZELAB_SOURCE"/docs/*.md; do
        while read -r link; do
            ls -d "$(dirname "$page")/$link"
        done < <(grep -oP '\]\(\K(?!http)[^)#]+' "$page")
    done
}
