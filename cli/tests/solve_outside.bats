# The solvers of the two judge problems, against published samples and accepted solutions.
load helpers

@test "every solver gives the published answers" {
    for problem in poj3083 hdu2364; do
        solvers=$(mazelab list solvers -p $problem --json | jq -r '.solvers[] | select(.available).name')
        (($(wc -l <<<"$solvers") >= 5))
        for solver in $solvers; do
            for input in "$MAZELAB_SHARED"/{data/judge,cases}/"$problem"*.in; do
                answers=${input%.in}.ans
                [[ -f $answers ]] || answers=${input%.in}.out
                run -0 mazelab solve -p $problem --tier judge --solver "$solver" "$input"
                equals "$output" "$(tr -d '\r' <"$answers")"
            done
        done
    done
}

# agrees_with_peer PROBLEM LARGEST: on 100,000 cases of the judge's sizes, a tenth of the largest
agrees_with_peer() {
    c++ -O2 -w "$MAZELAB_SHARED/peers/$1.cpp" -o peer
    for part in "3..$2 90000" "$2 10000"; do
        read -r size count <<<"$part"
        mazelab gen -p "$1" --size "$size" --count "$count" --seed 1 --quiet >mazes.txt
        ./peer <mazes.txt >expected
        equals "$(wc -l <expected)" "$count"
        mazelab solve -p "$1" mazes.txt | cmp - expected
    done
}

@test "poj3083 agrees with an accepted solution" {
    agrees_with_peer poj3083 40
}

@test "hdu2364 agrees with an accepted solution" {
    agrees_with_peer hdu2364 80
}
