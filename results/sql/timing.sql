-- name: add
INSERT INTO timings (run_id, problem, solver, family, width, height, ns_per_maze, ns_low, ns_high,
                     peak_bytes, workload, binary_hash)
VALUES (:run_id, :problem, :solver, :family, :width, :height, :ns_per_maze,
        iif(:ns_high > 0, :ns_low, NULL), nullif(:ns_high, 0), nullif(:peak_bytes, 0),
        printf('%016llx', :workload), :binary_hash);
