load helpers

examples=$MAZELAB_SOURCE/examples/problems

@test "a flood fill that never goes up shrinks to 2 rows of 3" {
    run -1 mazelab check -p "$examples/rooms/rooms.ini" "$examples/rooms/never_up.c" --save small.txt
    equals "$(head -1 small.txt)" "2 3"
    equals "$(sql 'select verdict, trim(expected, char(10)), trim(actual, char(10)) from disagreements')" "wrong-answer|1|2"
    run -0 mazelab check -p "$examples/rooms/rooms.ini" "$examples/rooms/brute.c" --cases 40
}

@test "a labyrinth with other letters keeps to its validator" {
    local folder=$examples/labyrinth
    export PYTHONDONTWRITEBYTECODE=1
    mazelab gen -p "$folder/labyrinth.ini" --count 8 --seed 1 >cases.txt
    equals "$(tail -n +2 cases.txt | tr -d 'XoAB0-9\n')" ""
    python3 "$folder/reachable.py" <cases.txt
    run -1 mazelab check -p "$folder/labyrinth.ini" "$folder/manhattan.py" --seed 1 --time 120 --save small.txt
    equals "$(head -2 small.txt | xargs)" "1 3"
    python3 "$folder/reachable.py" <small.txt
}

@test "a reference that crashes is the one blamed" {
    printf '[problem]\nreference = broken.c\n' >p.ini
    printf '#include <stdlib.h>\nint main(void) { abort(); }\n' >broken.c
    run -2 mazelab check -p p.ini "$examples/rooms/brute.c"
    contains "$output" reference
    equals "$(sql 'select count(*) from disagreements')" 0
}

@test "a missing program gets the line that names it" {
    printf '[problem]\n\nreference = gone.c\n' >p.ini
    run -2 mazelab gen -p p.ini
    contains "$output" "p.ini:3: there is no file"
}
