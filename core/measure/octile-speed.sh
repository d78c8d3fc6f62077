#!/bin/bash
# Times the solvers of octile on Moving AI scenarios, as whole runs of solve on one core.
# Usage: octile-speed.sh [SCENARIO...]
# shellcheck source=core/measure/common.bash
source "$(dirname "$0")/common.bash"

(($#)) || set -- "${MAZELAB_SHARED:-../shared}"/data/movingai/*.scen

echo '| scenario | queries | astar | jps | auto | astar ÷ auto | reading |'
echo '| --- | --- | --- | --- | --- | --- | --- |'
for scenario; do
    solve=("$mazelab" solve -p octile --jobs 1 "$scenario")
    astar=$(cpu_seconds 1 "${solve[@]}" --solver astar)
    jps=$(cpu_seconds 3 "${solve[@]}" --solver jps)
    auto=$(cpu_seconds 5 "${solve[@]}")
    # Converting a single case reads all of the file, and solves nothing.
    reading=$(cpu_seconds 5 "$mazelab" convert -p octile "$scenario" --case 1 -o "$scratch/one.txt")
    name=$(basename "$scenario" .scen)
    row="| ${name%.map} | $("${solve[@]}" | wc -l) |"
    for seconds in "$astar" "$jps" "$auto"; do
        row+=" $(ratio "$seconds" 0.001 '%.1f ms') |"
    done
    echo "$row $(ratio "$astar" "$auto" %.1f×) | $(ratio "$reading" 0.001 '%.1f ms') |"
done
