-- name: add
INSERT INTO comparisons (run_id, problem, solver, family, width, height, ratio, low, high, verdict,
                         pairs, baseline, base_hash, new_hash)
VALUES (:run_id, :problem, :solver, :family, :width, :height, :ratio, :low, :high, :verdict, :pairs,
        :baseline, :base_hash, :new_hash);

-- name: accept
UPDATE comparisons SET accepted = 1
WHERE verdict = 'slower' AND problem = :problem AND solver = :solver AND base_hash = :base_hash;
