-- The parts that read `latest` or `ranked` are appended to filters.sql.

-- name: problems
SELECT problem, (SELECT count(*) FROM series) AS series,
       (SELECT count(*) FROM (SELECT DISTINCT host, cpu FROM series)) AS machines
FROM series GROUP BY problem ORDER BY min(id);

-- name: solvers
-- The fastest on the whole come first.
SELECT solver
FROM (SELECT solver, ln(ns_per_maze / min(ns_per_maze) OVER (
          PARTITION BY family, width, height, host, cpu, workload)) AS lag FROM latest)
GROUP BY solver ORDER BY avg(lag) NULLS LAST, solver;

-- name: fastest
SELECT *, dense_rank() OVER (ORDER BY seen DESC, host, cpu, width * height, width, family) AS panel,
       date(day) AS date
FROM ranked
ORDER BY panel, rank;

-- name: scaling
SELECT *, dense_rank() OVER (ORDER BY seen DESC, host, cpu, family) AS panel
FROM (SELECT *, count(*) OVER (PARTITION BY host, cpu, family, solver) AS sizes
      FROM latest WHERE ns_per_square > 0)
WHERE sizes > 1
ORDER BY panel, solver, width * height;

-- name: history
SELECT *, dense_rank() OVER (ORDER BY seen DESC, host, cpu, width * height, width, family) AS panel
FROM latest
WHERE EXISTS (SELECT 1 FROM timings WHERE series_id = latest.id AND id != timing_id)
ORDER BY panel, solver;

-- name: samples
SELECT id, workload, ns_per_maze, day FROM timings WHERE series_id = :series_id AND day NOT NULL
ORDER BY day, run_id;

-- name: timing
SELECT t.ns_low, t.ns_high, substr(r.git_commit, 1, 8) AS git_commit
FROM timings t CROSS JOIN runs r ON r.id = t.run_id WHERE t.id = :id;
