#!/usr/bin/env bash
# Runs a night as N shards under GNU parallel, then merges and reports. Exits as the worst shard did.
#
#     parallel.sh N [ARGUMENTS OF mazelab nightly]
#
# For several machines that share this folder: PARALLEL='--sshlogin one,two --workdir .' parallel.sh 8
set -euo pipefail
shards=${1:?usage: parallel.sh N [ARGUMENTS OF mazelab nightly]}
shift
seed=${SEED:-$(date +%s)}

mkdir -p shards
parallel --quote --keep-order --joblog shards/jobs.log -I %shard% \
    mazelab nightly --shard "%shard%/$shards" --seed "$seed" --jobs 1 --db shards/%shard%.db \
    --baselines mazelab-baselines "$@" :::: <(seq 0 $((shards - 1))) || true

mazelab merge shards/*.db
mazelab report -o mazelab-report.html
exit "$(awk -F '\t' 'NR > 1 { status = $8 ? 3 : $7; if (status > worst) worst = status }
                     END { print worst + 0 }' shards/jobs.log)"
