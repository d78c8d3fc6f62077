#!/usr/bin/env bats
# Each planted fault is caught, and shrinks to near the smallest input known.
load ../../cli/tests/helpers
load faults/faults

# catch PROBLEM NAME SEED: sets `squares` to those of the shrunk input.
catch() {
    local verdict options=(--time-limit 0.3)
    verdict=$(fault_fact "$2" verdict)
    [[ sanitizer =~ $verdict ]] || options+=(--no-sanitize)
    run -1 --separate-stderr mazelab check -p "$1" "$2.c" --db "$2-$3.db" --seed "$3" \
        --cases 20000 --jobs 1 --save small.in --json "${options[@]}"
    jq -r '.disagreements[0].verdict' <<<"$output" | grep -Ex "$verdict"
    mazelab solve -p "$1" --tier judge small.in >/dev/null
    squares=$(squares_found <<<"$output")
}

# Shrinking has a budget of processor time, so how far it gets depends on the speed of the build and
# the machine. Every try must catch the fault, and one of three must come near the smallest input.
catch_all() {
    local quarters=5
    ! grep -qE '__[at]san_init|\.gcda' "$MAZELAB" || quarters=8
    for name in $(fault_names "$1"); do
        echo "$name"
        plant "$name"
        most=$(($(fault_fact "$name" smallest) * quarters / 4))
        for seed in 1 2 3; do
            catch "$1" "$name" $seed
            ((squares > most)) || break
        done
        ((squares <= most))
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
