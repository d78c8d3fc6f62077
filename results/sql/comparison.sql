-- name: add
INSERT INTO comparisons (run_id, problem, solver, family, width, height, ratio, low, high, verdict,
                         pairs, accepted, baseline, base_hash, new_hash)
VALUES (:run_id, :problem, :solver, :family, :width, :height, :ratio, :low, :high, :verdict, :pairs,
        :accepted, :baseline, :base_hash, :new_hash);
