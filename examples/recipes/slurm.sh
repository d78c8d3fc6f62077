#!/usr/bin/env bash
# Submits a night as a Slurm job array of N shards, and a job that merges and reports when they have
# ended, however they did. Prints the ids of the two. The nodes must share this folder.
#
#     slurm.sh N [ARGUMENTS OF mazelab nightly]
#
# Choose a partition or a time limit as usual: SBATCH_PARTITION, SBATCH_TIMELIMIT. Timing is
# steadiest on whole nodes: SBATCH_EXCLUSIVE. A shard with a finding shows as FAILED, with code 1.
set -euo pipefail
shards=${1:?usage: slurm.sh N [ARGUMENTS OF mazelab nightly]}
shift
seed=${SEED:-$(date +%s)}

mkdir -p shards
array=$(
    sbatch --parsable --job-name mazelab-night --array "0-$((shards - 1))" \
        --output shards/%a.log /dev/stdin --seed "$seed" "$@" <<'END'
#!/bin/sh
exec mazelab nightly --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --jobs "$SLURM_CPUS_ON_NODE" --db "shards/$SLURM_ARRAY_TASK_ID.db" \
    --baselines mazelab-baselines "$@"
END
)
merge=$(sbatch --parsable --job-name mazelab-merge --dependency "afterany:${array%%;*}" \
    --output shards/merge.log --wrap 'mazelab merge shards/*.db && mazelab report -o mazelab-report.html')
echo "$array $merge"
