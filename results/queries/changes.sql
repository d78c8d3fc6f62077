-- when a series of timings moved to a new level and stayed there, newest first
SELECT r.started_at, t.run_id, s.problem, s.solver, s.family, s.width, s.height,
       json_extract(point.value, '$.before') AS ns_before,
       json_extract(point.value, '$.after') AS ns_after,
       1.0 * json_extract(point.value, '$.after') / json_extract(point.value, '$.before') AS ratio,
       json_extract(point.value, '$.length') AS runs, r.git_commit, r.label, t.workload, s.host,
       s.cpu
FROM json_each((SELECT change_points(id) FROM chosen)) point
CROSS JOIN timings t ON t.id = json_extract(point.value, '$.id')
CROSS JOIN series s ON s.id = t.series_id
CROSS JOIN runs r ON r.id = t.run_id
WHERE t.day BETWEEN :since AND :until
ORDER BY t.day DESC, ratio DESC
LIMIT :limit
