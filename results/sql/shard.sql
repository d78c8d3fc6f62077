-- name: incomplete_jobs
-- Shards of one job share the seed and the label, or failing that the seed, or else the label.
WITH parts AS (
    SELECT id, kind, problem, shards, shard, status, seed, label,
           min(shard) OVER by_both < max(shard) OVER by_both AS shares_both,
           min(shard) OVER by_seed < max(shard) OVER by_seed AS shares_seed
    FROM runs WHERE shards > 1 AND night_id IS NULL
    WINDOW by_both AS (PARTITION BY kind, problem, shards, seed, label),
           by_seed AS (PARTITION BY kind, problem, shards, seed))
SELECT kind, problem, shards, iif(shares_seed OR label IS NULL, seed, NULL) AS job_seed,
       iif(shares_both OR NOT shares_seed, label, NULL) AS job_label,
       group_concat(DISTINCT shard) AS present,
       group_concat(DISTINCT shard) FILTER (WHERE status = 'done') AS done
FROM parts
GROUP BY kind, problem, shards, job_seed, job_label
HAVING count(DISTINCT shard) FILTER (WHERE status = 'done') < shards
   AND max(id IN (SELECT value FROM json_each(:runs)))
ORDER BY min(id);
