load helpers

# changes_in FILE: where its level moves, counted from 0.
changes_in() {
    new_database
    sqlite3 mazelab.db 'CREATE TEMP TABLE given (ns)' ".import '$MAZELAB_SHARED/data/timings/$1' given" \
        "INSERT INTO runs (id, kind, status, started_at)
         SELECT rowid, 'bench', 'done', date('2020-01-01', rowid || ' days') FROM given;
         INSERT INTO timings (run_id, problem, solver, family, width, height, ns_per_maze)
         SELECT rowid, 'p', 's', 'f', 1, 1, ns FROM given"
    rows 'map(.run_id - 1) | sort' changes
}

@test "TigerBeetle's history: the large changes, not the lone dip, and none that its project lacks" {
    found=$(changes_in tigerbeetle.txt)
    equals "$(jq -c '[15, 71, 95, 131] - .' <<<"$found")" '[]'
    equals "$(jq -c '. - ([15, 61, 71, 95, 117, 131, 142, 148, 192, 212, 260]
                          | map(range(. - 2; . + 3)))' <<<"$found")" '[]'
}

@test "MongoDB's history: two steps and a slide" {
    changes_in mongodb.txt | jq -e 'length == 3 and .[0] == 25 and .[1] >= 64 and .[1] <= 70 and .[2] == 114'
}
