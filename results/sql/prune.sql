-- name: choose
CREATE TEMP TABLE old_runs AS
SELECT id,
       id IN (SELECT run_id FROM records)
       OR id IN (SELECT run_id FROM disagreements
                 WHERE status != 'fixed' OR julianday(updated_at) >= julianday('now') - :days)
       AS is_kept
FROM runs
WHERE julianday(started_at) < julianday('now') - :days AND (status != 'running' OR merged);

SELECT count(*) FROM old_runs WHERE is_kept;

-- name: count
SELECT count(*) FROM old_runs WHERE NOT is_kept;

-- name: binaries
SELECT binary_hash FROM timings WHERE run_id IN (SELECT id FROM old_runs WHERE NOT is_kept)
EXCEPT
SELECT binary_hash FROM timings WHERE run_id NOT IN (SELECT id FROM old_runs WHERE NOT is_kept);

-- name: drop
DELETE FROM timings WHERE run_id IN (SELECT id FROM old_runs WHERE NOT is_kept);
DELETE FROM runs WHERE id IN (SELECT id FROM old_runs WHERE NOT is_kept);
DELETE FROM series WHERE NOT EXISTS (SELECT 1 FROM timings WHERE series_id = series.id);
DROP TABLE old_runs;

-- name: is_roomy
SELECT freelist_count * 4 > page_count FROM pragma_freelist_count, pragma_page_count;

-- name: shrink
VACUUM;
