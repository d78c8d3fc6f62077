-- name: add
INSERT INTO records (run_id, problem, tier, quantity, candidate, width, height, value, input)
SELECT :run_id, :problem, :tier, :quantity, ifnull(:candidate, ''), :width, :height, :value, :input
WHERE NOT EXISTS (
    SELECT 1 FROM records
    WHERE (problem, tier, quantity, candidate, width, height, input)
        = (:problem, :tier, :quantity, ifnull(:candidate, ''), :width, :height, :input))
RETURNING id;

-- name: list
-- Beside max(), SQLite takes the other columns from the row that has it.
SELECT problem, tier, quantity, candidate, width, height, max(value) AS value, input
FROM records WHERE problem = :problem
GROUP BY tier, quantity, candidate, width, height
ORDER BY width * height, width, quantity, candidate, tier;
