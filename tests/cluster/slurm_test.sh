#!/usr/bin/env bash
# Runs `launch slurm` on a one-node Slurm of its own, through the jobs' time limit.
# It needs root, and Debian's slurmctld, slurmd, slurm-client and munge.
# Usage: tests/cluster/slurm_test.sh PROGRAM
set -euo pipefail

program=$(realpath "$1")
PATH=$PATH:/usr/sbin
home=$(mktemp -d)
run="$home/a run's \$(files)"
daemons=()
export SLURM_CONF=$home/slurm.conf

finish() {
  local status=$?
  ((status == 0)) || tail -n 15 "$home"/*.log "$run"/slurm/*.log || true
  timeout 10 scancel --user=root --full --signal=KILL || true
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$home"
}
trap finish EXIT

# Waits up to this many seconds for a command to succeed.
within() {
  local deadline=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < deadline)) || { echo "timed out: ${*:2}" && return 1; }
    sleep 1
  done
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
games() { "$program" status --run "$run" --json 2>/dev/null | sed -n 's/.*"atomic": {"games": \([0-9]*\).*/\1/p'; }
has_more_games_than() { (($(games) + 0 > $1)); }
all_were_requeued() { (($(grep -l requeueing "$run"/slurm/*.log | wc -l) == 5)); }

cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$home/munge.socket,cred_expire=5
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=sched_interval=2
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=8 RealMemory=16000
PartitionName=small Nodes=ALL Default=YES State=UP
PartitionName=other Nodes=ALL State=UP
EOF
mkdir "$home/state" "$home/spool"
mungekey --create --keyfile="$home/munge.key"
munged --foreground --force --socket="$home/munge.socket" --key-file="$home/munge.key" \
  --pid-file="$home/munge.pid" --seed-file="$home/munge.seed" >"$home/munged.log" 2>&1 &
daemons+=($!)
within 10 test -S "$home/munge.socket"
slurmctld -D >"$home/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D >"$home/slurmd.log" 2>&1 &
daemons+=($!)
within 60 node_is_idle

launch=("$program" launch slurm three-check atomic --run "$run" --workers 2 --set net.width=64)
if "${launch[@]}" --worker-partition missing; then exit 1; fi
within 60 queue_is_empty

SBATCH_PARTITION=small SBATCH_NO_REQUEUE=1 SBATCH_WAIT=1 \
  "${launch[@]}" --time 100s --wall-time 1m --worker-partition other
if "${launch[@]}"; then exit 1; fi
[[ $(squeue --noheader --partition=other --format=%j | sort -u) == wildzero-worker ]]
within 120 has_more_games_than 0
within 120 all_were_requeued
within 180 has_more_games_than $(($(games) + 200))
within 900 queue_is_empty
"$program" status --run "$run"
"$program" verify --run "$run"
if grep -r -F -f "$run/slurm/secrets/token" "$run"/slurm/*.{log,sh}; then exit 1; fi
echo "Slurm test passed."
