load ../../cli/tests/helpers

problems=$MAZELAB_SOURCE/examples/problems

@test "solve reads what gen writes, on the tier that was asked for" {
    for problem in poj3083 hdu2364 shortest octile; do
        mazelab gen -p "$problem" --count 100 --seed 1 >cases.in
        equals "$(head -n 1 cases.in)" 100
        mazelab solve -p "$problem" --tier judge cases.in >answers
        equals "$(wc -l <answers)" 100
    done
}

@test "the bytes depend on the seed and not on the jobs" {
    mazelab gen -p poj3083 --count 9000 --seed 7 --jobs 1 >one
    mazelab gen -p poj3083 --count 9000 --seed 7 --jobs 5 | cmp - one
    mazelab gen -p poj3083 --count 9000 --seed 8 >other
    run ! cmp -s one other
}

@test "without a seed, the one that was used is told" {
    mazelab gen -p hdu2364 --count 5 >first 2>note
    mazelab gen -p hdu2364 --count 5 --seed "$(grep -o '[0-9]*$' note)" | cmp - first
}

@test "the shards hold the cases of the whole, dealt in turn" {
    cases() {
        mazelab gen -p shortest --size 9x4 --count 10 --seed 1 "$@" | tail -n +2 | paste - - - - -
    }
    equals "$(cases --shard 0/3)" "$(cases | sed -n '1~3p')"
    equals "$(cases --shard 2/3)" "$(cases | sed -n '3~3p')"
    equals "$(mazelab gen -p shortest --count 10 --seed 1 --shard 1/3 | head -n 1)" 3
    equals "$(mazelab gen -p shortest --count 1 --seed 1 --shard 1/3)" 0
}

@test "a size past the judge's implies the extended tier" {
    run --separate-stderr -0 mazelab gen -p hdu2364 --size 90x2 --seed 1
    equals "${lines[1]}" "2 90"
    contains "${stderr-}" extended
}

@test "a reader that leaves ends it" {
    mazelab gen -p poj3083 --count 1000000000000 --seed 1 2>/dev/null | head -n 1 >first
    equals "$(cat first)" 1000000000000
}

@test "a full disk is the surroundings' failure" {
    run -3 bash -c 'mazelab gen -p poj3083 --count 100000 --seed 1 >/dev/full'
}

@test "a mistyped family gets the nearest name" {
    run -2 mazelab gen -p poj3083 --family spirl
    contains "$output" spiral
}

@test "a layout with no count holds one case" {
    run -0 mazelab gen -p "$problems"/rooms/*.ini --size 4x3 --family empty --seed 2
    equals "${lines[0]}" "3 4"
    equals "${#lines[@]}" 4
    run -2 mazelab gen -p "$problems"/rooms/*.ini --count 2
    contains "$output" "one case"
}

# own_problem COMMAND: writes own.ini, whose validator runs that command.
own_problem() {
    printf '#!/bin/sh\n%s\n' "$1" >valid
    chmod +x valid
    printf '%s\n' '[problem]' 'reference = valid' 'validator = valid' 'header = w h' \
        'counted = yes' 'markers = S' 'sides = 2..6' >own.ini
}

@test "cases that the validator refuses are drawn again" {
    own_problem '! grep -q "^#"'
    mazelab gen -p own.ini --count 30 --seed 1 --jobs 1 >cases.in
    equals "$(grep -c S cases.in)" 30
    run ! grep '^#' cases.in
    mazelab gen -p own.ini --count 30 --seed 1 --jobs 3 | cmp - cases.in
}

@test "a validator that refuses everything is named" {
    own_problem 'exit 1'
    run --separate-stderr -2 mazelab gen -p own.ini --seed 1
    equals "$output" ""
    contains "${stderr-}" "valid refused"
}
