#!/usr/bin/env bats
# Each planted fault is caught, and shrinks to near the smallest input known.
load ../../cli/tests/helpers
load faults/faults

catch_all() {
    for name in $(fault_names "$1"); do
        echo "$name"
        plant "$name"
        verdict=$(fault_fact "$name" verdict)
        options=(--time-limit 0.3)
        [[ sanitizer =~ $verdict ]] || options+=(--no-sanitize)
        run -1 --separate-stderr mazelab check -p "$1" "$name.c" --db "$name.db" --seed 1 \
            --cases 20000 --jobs 1 --save small.in --json "${options[@]}"
        jq -r '.disagreements[0].verdict' <<<"$output" | grep -Ex "$verdict"
        mazelab solve -p "$1" --tier judge small.in >/dev/null
        (($(squares_found <<<"$output") * 4 <= $(fault_fact "$name" smallest) * 5))
    done
}

@test "the faults of poj3083" {
    catch_all poj3083
}

@test "the faults of hdu2364" {
    catch_all hdu2364
}

@test "the solutions that they are planted in pass" {
    for problem in poj3083 hdu2364; do
        mazelab check -p $problem "$SOLUTIONS/$problem.c" --cases 2000
    done
}
