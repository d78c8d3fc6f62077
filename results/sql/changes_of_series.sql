-- The index gives the rows oldest first.
SELECT level_changes(id, workload, ns_per_maze) AS points
FROM timings INDEXED BY timings_by_series WHERE series_id = :series;
