# shellcheck shell=bash

# These would narrow what squeue lists and scancel cancels.
unset "${!SQUEUE_@}" "${!SCANCEL_@}"

most_crashes=3
forgiving_seconds=3600 # A role that lasts this long starts its count afresh.

# The address by which the other nodes reach this one.
node_address() {
  local address
  address=$(scontrol show node "$SLURMD_NODENAME" | sed -n 's/.*NodeAddr=\([^ ]*\).*/\1/p')
  echo "${address:-$(hostname)}"
}

# Prints the run's jobs that have left the queue, or nothing if Slurm does not answer.
ended_jobs() {
  local queued
  [[ -f jobs ]] && queued=$(squeue --noheader --all --user="$UID" --format=%F) &&
    grep -q -x -F -e "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}" <<<"$queued" &&
    grep -v -x -F -e "$queued" jobs
}

# A run cannot finish without its coordinator, each trainer and some worker.
run_is_broken() {
  local ended
  ended=$(ended_jobs) || return
  echo "the run cannot go on, since job ${ended//$'\n'/, } has ended; see the logs in $PWD"
}

# Sends this script USR2 once the run is broken. It looks twice, since the other
# roles leave a finished run a moment before the coordinator.
watch_other_jobs() {
  while sleep 60 >/dev/null 2>&1 && kill -0 $$ 2>/dev/null; do
    if run_is_broken >/dev/null && sleep 15 >/dev/null 2>&1 && kill -0 $$ 2>/dev/null && run_is_broken; then
      kill -USR2 $$
      return
    fi
  done
}

# Counts a crash of this job, and fails if it is one too many.
may_crash_again() {
  local file=crashes-$1
  ((SECONDS < forgiving_seconds)) || rm -f "$file"
  echo >>"$file" && (($(wc -l <"$file") < most_crashes))
}

describe_crash() {
  local signal
  signal=$(kill -l "$1")
  echo -n "the role died of SIG$signal"
  [[ $signal != KILL ]] || echo -n ", perhaps for lack of memory (--sbatch mem=SIZE asks for more)"
  echo
}

# Runs a role, and returns its status unless the job is requeued or stopped. Slurm
# sends USR1 before the time limit, and TERM when it cancels or preempts the job. On
# either, the role saves its state. Slurm itself requeues a job that it has preempted.
run_role() {
  local cause="" role="" status job=$SLURM_JOB_ID
  [[ -z ${SLURM_ARRAY_TASK_ID:-} ]] || job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
  trap 'cause=${cause:-limit}; kill -TERM "$role" 2>/dev/null' USR1
  trap 'cause=${cause:-broken}; kill -TERM "$role" 2>/dev/null' USR2
  trap 'cause=stopped; kill -TERM "$role" 2>/dev/null' TERM
  "$@" &
  role=$!
  wait "$role"
  status=$?
  while kill -0 "$role" 2>/dev/null; do wait "$role"; done
  # Slurm may signal the role a moment before this script.
  [[ -n $cause ]] || sleep 1
  case $cause in
    stopped) exit 0 ;;
    broken) return 1 ;;
    limit) rm -f "crashes-$job" ;;
    *)
      ((status > 128)) || return "$status"
      describe_crash "$status"
      if ! may_crash_again "$job"; then
        echo "giving up on job $job after $most_crashes crashes in a row"
        return "$status"
      fi
      ;;
  esac
  ! run_is_broken || return 1
  echo "requeueing job $job"
  scontrol requeue "$job"
  exit
}

# The list of jobs is written a moment after the last is submitted.
cancel_other_jobs() {
  local tries
  for ((tries = 0; tries < 60; ++tries)); do
    [[ ! -f jobs ]] || break
    sleep 1
  done
  grep -v -x -F -e "$SLURM_JOB_ID" jobs | xargs --no-run-if-empty scancel
}

# These two are for a line of set-up that has failed.
fail_job() {
  echo "the set-up failed at: $1"
  exit 1
}

fail_run() {
  cancel_other_jobs
  fail_job "$1"
}

# The run ends with its coordinator.
run_coordinator() {
  local status
  watch_other_jobs &
  run_role "$@"
  status=$?
  cancel_other_jobs
  return "$status"
}
