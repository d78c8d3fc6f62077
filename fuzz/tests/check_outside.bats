#!/usr/bin/env bats
# Published solutions, the inputs that broke others, and published costs.
load ../../cli/tests/helpers
load faults/faults

@test "the published solutions pass, sanitizers included" {
    for problem in poj3083 hdu2364; do
        mazelab check -p $problem "$MAZELAB_SHARED/peers/$problem.cpp" --cases 3000
    done
}

@test "the cases of a file go into one run, in order" {
    plant stale-exit
    run -1 mazelab check -p poj3083 stale-exit.c --input "$MAZELAB_SHARED/cases/poj3083-stale-exit.in"
    contains "$output" "only after the first"
}

@test "the solvers match the published costs" {
    mazelab check -p octile --input "$MAZELAB_SHARED/data/movingai" --shard 0/200 --json >out.json
    equals "$(jq '.published_costs > 0 and .disagreements == []' out.json)" true
}
