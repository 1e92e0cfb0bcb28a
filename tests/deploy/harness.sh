# shellcheck shell=bash
# What the deployment tests share. Source it first.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
chmod 755 "$scratch"
# In the name of everything that a test creates, so that it touches nothing else.
export run_name=ice-test-$$-$RANDOM
example_moves=$'3 0 W\n1 2 N'

# The settings of whoever runs the test must change nothing.
unset ICE_WORKERS ICE_COORDINATOR ICE_TOKEN ICE_THREADS ICE_TLS_CA ICE_TLS_CERT ICE_TLS_KEY
export XDG_CONFIG_HOME=$scratch/settings

undo_steps=()

# at_exit COMMAND...: runs the command when the test ends, before those given earlier.
at_exit() { undo_steps=("$(printf '%q ' "$@")" "${undo_steps[@]}"); }

clean_up() {
  local status=$? step
  ((status == 0)) || tail -n 20 "$scratch"/*.log >&2 || true
  for step in "${undo_steps[@]}"; do eval "$step" >/dev/null 2>&1 || true; done
}
trap clean_up EXIT
trap 'exit 130' INT TERM
at_exit rm -rf --one-file-system "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# run_tests FUNCTION...
run_tests() {
  local test began
  for test in "$@"; do
    began=$SECONDS
    "$test"
    echo "ok: ${test//_/ } ($((SECONDS - began)) s)"
  done
}

# expect_output EXPECTED COMMAND...
expect_output() {
  local output
  output=$("${@:2}") || fail "status $? from: ${*:2}"
  [[ $output == "$1" ]] || fail "expected '$1', but got '$output' from: ${*:2}"
}

# eventually COMMAND...: waits for the command to succeed.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "never succeeded: $*"
    sleep 0.1
  done
}

# make_big_board ICE: writes $scratch/big.pbm, whose positions take a cluster a few seconds to
# count, and counts them on this machine into $big_count.
make_big_board() {
  "$1" generate "$scratch/big.pbm" /dev/null --size 6x6 --bits 12 --moves 0 --seed 10
  # shellcheck disable=SC2034  # For the tests.
  big_count=$("$1" explore "$scratch/big.pbm" --local)
}

expect_example_solved() {
  expect_output "$example_moves" "$@" "$root/examples/start.pbm" "$root/examples/end.pbm"
}
