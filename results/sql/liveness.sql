-- name: count_dead
SELECT count(*) FROM runs WHERE status = 'running' AND NOT merged AND NOT is_alive(uuid);

-- name: mark_dead
UPDATE runs SET status = 'interrupted'
WHERE status = 'running' AND NOT merged AND NOT is_alive(uuid);

-- name: shadow_runs
-- A temporary table hides the stored one of the same name.
CREATE TEMP TABLE runs AS SELECT * FROM main.runs;
CREATE UNIQUE INDEX temp.runs_by_id ON runs (id);
