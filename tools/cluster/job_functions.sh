# shellcheck shell=bash

# The address by which the other nodes reach this one.
node_address() {
  local address
  address=$(scontrol show node "$SLURMD_NODENAME" | sed -n 's/.*NodeAddr=\([^ ]*\).*/\1/p')
  echo "${address:-$(hostname)}"
}

# Runs a role, and returns its status only if it ends by itself. Slurm sends USR1
# before the time limit, and TERM when it cancels or preempts the job. On either,
# the role saves its state. Slurm itself requeues a job that it has preempted.
run_role() {
  local cause="" role="" status job=$SLURM_JOB_ID
  [[ -z ${SLURM_ARRAY_TASK_ID:-} ]] || job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
  trap 'cause=${cause:-limit}; kill -TERM "$role" 2>/dev/null' USR1
  trap 'cause=stopped; kill -TERM "$role" 2>/dev/null' TERM
  "$@" &
  role=$!
  wait "$role"
  status=$?
  while kill -0 "$role" 2>/dev/null; do wait "$role"; done
  # Slurm may signal the role a moment before this script.
  [[ -n $cause ]] || sleep 1
  [[ $cause != stopped ]] || exit 0
  if [[ $cause == limit ]] || ((status > 128)); then
    echo "requeueing job $job"
    scontrol requeue "$job"
    exit
  fi
  return "$status"
}

# The list of jobs is written a moment after the last is submitted.
cancel_other_jobs() {
  local tries
  for ((tries = 0; tries < 60; ++tries)); do
    [[ ! -f other-jobs ]] || break
    sleep 1
  done
  xargs scancel <other-jobs
}
