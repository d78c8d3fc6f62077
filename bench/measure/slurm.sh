#!/usr/bin/env bash
# Runs examples/recipes/slurm.sh on a Slurm cluster of one node, on a loopback of its own. Needs root.
set -euo pipefail
mazelab=$(realpath "${MAZELAB:-build/mazelab}")
recipe=$(realpath "$(dirname "$0")/../../examples/recipes/slurm.sh")
readonly shards=3 night=(-p poj3083 --family rooms --size 10..40 --cases 3000 --time 6)

# In a process namespace of its own as well, so that no daemon can outlive this script.
if [[ ${1:-} != --inside ]]; then
    ((EUID == 0)) || { echo "slurm: this needs root, to make namespaces" >&2 && exit 3; }
    MAZELAB=$mazelab exec unshare --net --uts --pid --fork --kill-child --mount-proc "$0" --inside
fi
hostname localhost
ip link set lo up
# Slurm resolves names with AI_ADDRCONFIG, which wants some address besides 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
chmod 755 .
mkdir state spool work
export SLURM_CONF=$scratch/slurm.conf PATH=${mazelab%/*}:$PATH SEED=1
cat >slurm.conf <<END
ClusterName=mazelab
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=localhost Default=YES State=UP
END

# await SECONDS WHAT COMMAND...
await() {
    local deadline=$((SECONDS + $1))
    until "${@:3}"; do
        ((SECONDS < deadline)) || { echo "slurm: gave up waiting for $2" >&2 && tail "$scratch"/*.log >&2 && exit 3; }
        sleep 0.5
    done
}
node_is_idle() { [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

mungekey --create --keyfile munge.key
munged --foreground --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
    --pid-file "$scratch/munged.pid" --seed-file "$scratch/munged.seed" &>munged.log &
await 10 munged test -S munge.socket
slurmctld -D &>slurmctld.log &
slurmd -D &>slurmd.log &
await 60 'the node' node_is_idle

cd work
"$recipe" $shards "${night[@]}" >/dev/null
await 300 'the jobs' queue_is_empty
completed=$(squeue --noheader --array --states COMPLETED | wc -l)
mazelab nightly "${night[@]}" --seed $SEED --db whole.db --quiet >/dev/null

# totals DATABASE
totals() {
    mazelab query --db "$1" --format csv --sql "
        SELECT (SELECT sum(cases) FROM runs WHERE kind = 'check'), count(*), count(DISTINCT workload)
        FROM timings" | tail -n 1 | tr -d '\r' | sed 's/,/ | /g'
}
merged=$(totals mazelab.db) whole=$(totals whole.db)
echo '| run | cases checked | timings | workloads |'
echo '| --- | --: | --: | --: |'
echo "| $shards shards under $(sinfo --version), merged | $merged |"
echo "| unsharded | $whole |"
[[ $merged == "$whole" && $completed == $((shards + 1)) && -s mazelab-report.html ]] ||
    { echo "slurm: the shards do not add up to the whole night" >&2 && tail shards/*.log >&2 && exit 1; }
