-- cost against size; an exponent of 1 is time in proportion to the squares
SELECT problem, solver, family, width, height, ns_per_maze, ns_per_square,
       ln(ns_per_maze / lag(ns_per_maze) OVER sizes)
           / ln(1.0 * width * height / lag(width * height) OVER sizes) AS exponent,
       date(day) AS date, host, cpu
FROM latest
WINDOW sizes AS (PARTITION BY host, cpu, problem, solver, family ORDER BY width * height, width)
ORDER BY seen DESC, host, cpu, problem, solver, family, width * height, width
LIMIT :limit
