-- name: see_again
UPDATE disagreements
SET run_id = iif(status = 'fixed', :run_id, run_id), status = iif(status = 'fixed', 'open', status),
    last_run_id = :run_id, expected = :expected, actual = :actual, tier = :tier, build = :build,
    diagnosis = :diagnosis, updated_at = strftime('%Y-%m-%dT%H:%M:%fZ')
WHERE (problem, solver, verdict) = (:problem, :solver, :verdict)
  AND length(input) = length(:input) AND input = :input
RETURNING id, run_id, status;

-- name: add
INSERT INTO disagreements (run_id, last_run_id, problem, solver, verdict, input, expected, actual,
                           tier, build, diagnosis, updated_at)
VALUES (:run_id, :run_id, :problem, :solver, :verdict, :input, :expected, :actual, :tier, :build,
        :diagnosis, strftime('%Y-%m-%dT%H:%M:%fZ'))
RETURNING id, run_id, status;

-- name: list
SELECT * FROM disagreements WHERE problem = :problem ORDER BY id;

-- name: get
SELECT * FROM disagreements WHERE id = :id;

-- name: set_status
UPDATE disagreements SET status = :status, updated_at = strftime('%Y-%m-%dT%H:%M:%fZ')
WHERE id = :id
RETURNING id;
