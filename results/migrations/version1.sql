CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'running',
    started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    ended_at TEXT,
    label TEXT,
    problem TEXT,
    night_id INTEGER REFERENCES runs ON DELETE SET NULL,
    seed TEXT, -- in decimal, since an INTEGER is signed
    cases INTEGER DEFAULT 0,
    shard INTEGER NOT NULL DEFAULT 0,
    shards INTEGER NOT NULL DEFAULT 1,
    git_commit TEXT,
    host TEXT,
    cpu TEXT,
    isa TEXT,
    system TEXT,
    compiler TEXT,
    version TEXT,
    uuid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))), -- the same in every database
    merged INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX runs_by_night ON runs (night_id);
CREATE INDEX runs_running ON runs (id) WHERE status = 'running';

-- One solver on one kind of maze on one machine. Triggers fill it.
CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    problem TEXT NOT NULL,
    family TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    solver TEXT NOT NULL,
    host TEXT NOT NULL,
    cpu TEXT NOT NULL,
    UNIQUE (host, cpu, problem, solver, family, width, height)
);

CREATE TABLE timings (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    problem TEXT NOT NULL,
    solver TEXT NOT NULL,
    family TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    ns_per_maze REAL NOT NULL,
    ns_low REAL,
    ns_high REAL,
    peak_bytes INTEGER,
    workload TEXT,
    binary_hash TEXT,
    series_id INTEGER, -- set by triggers
    day REAL           -- likewise: the run's start, as a Julian day
);
CREATE INDEX timings_by_run ON timings (run_id);
CREATE INDEX timings_by_series ON timings (series_id, day, run_id, ns_per_maze, workload)
    WHERE series_id IS NOT NULL;

-- Inserting a timing here files it under its series and day. Triggers do that, and not mazelab, so
-- that rows which any other tool adds or edits are found as quickly.
CREATE VIEW filing AS
SELECT id, run_id, problem, family, width, height, solver FROM timings WHERE 0;
CREATE TRIGGER file_timing INSTEAD OF INSERT ON filing BEGIN
    INSERT INTO series (problem, family, width, height, solver, host, cpu)
    SELECT new.problem, new.family, new.width, new.height, new.solver, ifnull(host, ''),
           ifnull(cpu, '')
    FROM runs WHERE id = new.run_id
    ON CONFLICT DO NOTHING;

    UPDATE timings SET (series_id, day) = (
        SELECT s.id, julianday(r.started_at) FROM runs r, series s
        WHERE r.id = new.run_id
          AND (s.problem, s.family, s.width, s.height, s.solver, s.host, s.cpu)
            = (new.problem, new.family, new.width, new.height, new.solver, ifnull(r.host, ''),
               ifnull(r.cpu, '')))
    WHERE id = new.id;
END;
CREATE TRIGGER timing_added AFTER INSERT ON timings BEGIN
    INSERT INTO filing
    VALUES (new.id, new.run_id, new.problem, new.family, new.width, new.height, new.solver);
END;
CREATE TRIGGER timing_edited AFTER UPDATE OF run_id, problem, family, width, height, solver
ON timings BEGIN
    INSERT INTO filing
    VALUES (new.id, new.run_id, new.problem, new.family, new.width, new.height, new.solver);
END;
CREATE TRIGGER run_added AFTER INSERT ON runs BEGIN
    UPDATE timings SET run_id = run_id WHERE run_id = new.id;
END;
CREATE TRIGGER run_edited AFTER UPDATE OF started_at, host, cpu ON runs BEGIN
    UPDATE timings SET run_id = run_id WHERE run_id = new.id;
END;

CREATE TABLE comparisons (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    problem TEXT NOT NULL,
    solver TEXT NOT NULL,
    family TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    ratio REAL,
    low REAL,
    high REAL,
    verdict TEXT NOT NULL,
    pairs INTEGER,
    accepted INTEGER NOT NULL DEFAULT 0,
    baseline TEXT,
    base_hash TEXT,
    new_hash TEXT
);
CREATE INDEX comparisons_by_run ON comparisons (run_id);
CREATE INDEX comparisons_slower ON comparisons (run_id) WHERE verdict = 'slower';

CREATE VIEW regressions AS
SELECT id, run_id, problem, solver, family, width, height, ratio, low, high, accepted, baseline
FROM comparisons WHERE verdict = 'slower';
CREATE TRIGGER regression_added INSTEAD OF INSERT ON regressions BEGIN
    INSERT INTO comparisons (run_id, problem, solver, family, width, height, ratio, low, high,
                             verdict, accepted, baseline)
    VALUES (new.run_id, new.problem, new.solver, new.family, new.width, new.height, new.ratio,
            new.low, new.high, 'slower', ifnull(new.accepted, 0), new.baseline);
END;

CREATE TABLE disagreements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, -- that opened it
    last_run_id INTEGER REFERENCES runs ON DELETE SET NULL,    -- that last saw it
    problem TEXT NOT NULL,
    solver TEXT NOT NULL,
    verdict TEXT NOT NULL,
    input TEXT NOT NULL,
    expected TEXT,
    actual TEXT,
    status TEXT NOT NULL DEFAULT 'open',
    tier TEXT NOT NULL DEFAULT 'judge',
    build TEXT,
    diagnosis TEXT,
    updated_at TEXT -- when it was last seen or its status set
);
CREATE INDEX disagreements_by_input ON disagreements (problem, solver, verdict, length(input));
CREATE INDEX disagreements_by_run ON disagreements (run_id);
CREATE INDEX disagreements_by_last_run ON disagreements (last_run_id);

CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    problem TEXT NOT NULL,
    tier TEXT NOT NULL,
    quantity TEXT NOT NULL,
    candidate TEXT NOT NULL DEFAULT '',
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    value REAL NOT NULL,
    input TEXT NOT NULL
);
CREATE INDEX records_by_size ON records (problem, tier, quantity, candidate, width, height, value);
CREATE INDEX records_by_run ON records (run_id);

-- The file's header says the same, but the text of a dump leaves that out.
CREATE VIEW mazelab_schema AS SELECT 1 AS version;
