#!/usr/bin/env bash
# Runs ice or ipa3 with a worker on each node of a Slurm allocation.
#
# usage: sbatch --nodes=4 --cpus-per-task=16 --mem=32G ice.sbatch ice explore board.pbm
#
# The answer is appended to the job's output file, and messages to its error file, which is
# slurm-JOB.err unless sbatch is given --error. The job's exit status is the command's.
#
# A command with --checkpoint DIR carries on when the job is requeued. Give sbatch
# --signal=B:USR1@300, and it also saves and requeues itself five minutes before its time limit.
#
#SBATCH --job-name=ice
#SBATCH --ntasks-per-node=1
#SBATCH --error=slurm-%j.err
#SBATCH --open-mode=append
#SBATCH --requeue
set -euo pipefail

patience_seconds=60

fail() {
  echo "ice.sbatch: $2" >&2
  exit "$1"
}

# Runs on each node. The worker takes its cores and memory from Slurm's variables, and port 0 lets
# several jobs share a node.
run_worker() {
  local host listen
  host=$(scontrol show node "$SLURMD_NODENAME" | sed -n 's/.*NodeAddr=\([^ ]*\).*/\1/p')
  host=${host:-$SLURMD_NODENAME}
  [[ $host != *:* ]] || host="[$host]"
  listen=$host
  # Debian and Ubuntu map a node's own name to 127.0.1.1. Only the other nodes know its address, so
  # the worker listens on all that it has, and each peer looks the name up for itself.
  if [[ $host != 127.* ]] && getent ahosts "$host" | grep -E '^(127\.|::1 )' >/dev/null; then
    listen=
  fi
  echo "node $host" >&2
  exec "$1" --listen "$listen:0" --advertise "$host"
}

# Each line of the log begins with its task's number. A task names its node, and then its port.
worker_addresses() {
  sed -En 's/^ *([0-9]+): (node |.* listening on [^ ]*:)([^ ]*).*/\1 \3/p' "$log" |
    awk '$1 in host { print host[$1] ":" $2 } { host[$1] = $2 }'
}

stop_workers() {
  scancel --quiet --signal=TERM "$SLURM_JOB_ID" || true
  wait
  rm -f "$log"
}

# run_saving COMMAND...: lets the command save its work before the job ends. It is asked with SIGINT,
# because Slurm may have sent it SIGTERM already, and a second one would end it at once.
run_saving() {
  local client status=0 requeue=
  "$@" <&0 &
  client=$!
  trap 'trap "" TERM USR1; kill -INT "$client" || true' TERM
  trap 'trap "" TERM USR1; kill -INT "$client" && requeue=1' USR1
  while ! wait "$client" && kill -0 "$client" 2>/dev/null; do :; done
  wait "$client" || status=$?
  if [[ -n $requeue ]] && ((status != 0)); then scontrol requeue "$SLURM_JOB_ID"; fi
  return "$status"
}

[[ -n ${SLURM_JOB_ID:-} ]] || fail 2 "submit this script with sbatch"
(($# > 0)) || fail 2 "expected a command, such as: ice explore board.pbm"
saves=
if [[ " $* " == *" --checkpoint"[\ =]* ]]; then
  saves=1
elif [[ ${1##*/} == ipa3 ]]; then
  # It prints as it goes, so a second run would append a whole list to half of one.
  scontrol update JobId="$SLURM_JOB_ID" Requeue=0 >&2 || true
fi
program=$(command -v "$1") || fail 2 "cannot find $1"
folder=$(dirname "$(realpath "$program")")
worker=$(command -v "$folder/ice-worker" || command -v "$folder/worker") ||
  fail 2 "there is no ice-worker in $folder"

# The job's own secret, which Slurm passes to the workers with the environment.
ICE_TOKEN=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')
export ICE_TOKEN
unset ICE_COORDINATOR

log=$(mktemp)
trap stop_workers EXIT
# The job outlives the loss of a worker, so the other workers must too.
srun --nodes="$SLURM_JOB_NUM_NODES" --ntasks="$SLURM_JOB_NUM_NODES" --ntasks-per-node=1 --whole \
  --cpu-bind=none --kill-on-bad-exit=0 --wait=0 --no-kill --export=ALL --input=none --label \
  bash -c "$(declare -f run_worker); run_worker \"\$0\"" "$worker" >"$log" 2>&1 &
step=$!

until (($(worker_addresses | wc -l) == SLURM_JOB_NUM_NODES)); do
  if ((SECONDS > patience_seconds)) || ! kill -0 "$step" 2>/dev/null; then
    cat "$log" >&2
    fail 4 "the workers did not start"
  fi
  sleep 0.1
done

ICE_WORKERS=$(worker_addresses | paste -sd,)
export ICE_WORKERS
if [[ -n $saves ]]; then
  run_saving "$@" --require-cluster
else
  "$@" --require-cluster
fi
