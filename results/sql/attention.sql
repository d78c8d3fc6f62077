-- name: overview
SELECT (SELECT count(*) FROM runs) AS runs,
       (SELECT count(*) FROM runs WHERE kind = 'nightly' AND shard = 0) AS nights,
       (SELECT total(cases) FROM runs r
        WHERE kind IN ('check', 'fuzz')
           OR kind = 'nightly' AND NOT EXISTS (SELECT 1 FROM runs WHERE night_id = r.id)) AS cases,
       (SELECT count(*) FROM disagreements WHERE status = 'open') AS open,
       (SELECT count(*) FROM disagreements WHERE status = 'fixed') AS fixed,
       (SELECT count(*) FROM disagreements WHERE status = 'ignored') AS ignored,
       kind, status, strftime('%Y-%m-%d %H:%M', started_at) AS started, label, host, cpu,
       substr(git_commit, 1, 8) AS git_commit
FROM (SELECT 1)
LEFT JOIN (SELECT * FROM runs WHERE night_id IS NULL
           ORDER BY julianday(started_at) DESC, id DESC LIMIT 1);

-- name: regressions
-- One stands until it is accepted, its cell is compared again, a later night times its solver
-- without finding it, or the database has moved on by a month.
WITH recent AS (
    SELECT c.id, c.verdict, c.accepted, c.problem, c.solver,
           ifnull(r.host, '') AS host, ifnull(r.cpu, '') AS cpu, julianday(r.started_at) AS day,
           ifnull(r.night_id, r.id) AS night, r.shard,
           rank() OVER (PARTITION BY c.problem, c.family, c.width, c.height, c.solver, r.host, r.cpu
                        ORDER BY julianday(r.started_at) DESC, r.id DESC) AS age
    FROM runs r CROSS JOIN comparisons c ON c.run_id = r.id
    WHERE julianday(r.started_at) > (SELECT max(julianday(started_at)) FROM runs) - 30),
standing AS MATERIALIZED (
    SELECT id FROM recent c
    WHERE age = 1 AND verdict = 'slower' AND NOT accepted AND NOT EXISTS (
        SELECT 1 FROM series s
        CROSS JOIN timings t ON t.series_id = s.id AND t.day > c.day
        CROSS JOIN runs step ON step.id = t.run_id
        CROSS JOIN runs night ON night.id = ifnull(step.night_id, step.id)
        WHERE (s.problem, s.solver, s.host, s.cpu) = (c.problem, c.solver, c.host, c.cpu)
          AND night.kind = 'nightly' AND night.status = 'done' AND night.id != c.night
          AND (night.shards = 1 OR night.shard = c.shard)))
SELECT g.*, g.id IN standing AS stands, (SELECT count(*) FROM standing) AS standing,
       date(r.started_at) AS date, substr(r.git_commit, 1, 8) AS git_commit, r.host
FROM regressions g CROSS JOIN runs r ON r.id = g.run_id
ORDER BY stands DESC, date DESC, g.ratio DESC
LIMIT :limit;

-- name: disagreements
-- Every candidate's first comes before any one's second.
SELECT d.*, date(r.started_at) AS date
FROM (SELECT id, row_number() OVER (PARTITION BY problem, solver ORDER BY id DESC) AS turn
      FROM disagreements WHERE status = 'open' ORDER BY turn, id DESC LIMIT :limit) shown
CROSS JOIN disagreements d USING (id)
LEFT JOIN runs r ON r.id = d.run_id
ORDER BY turn, d.id DESC;
