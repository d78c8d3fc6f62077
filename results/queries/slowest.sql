-- where a square costs the most, for each machine
SELECT problem, solver, family, width, height, ns_per_square, ns_per_maze, date(day) AS date, host,
       cpu
FROM latest
ORDER BY seen DESC, host, cpu, ns_per_square DESC
LIMIT :limit
