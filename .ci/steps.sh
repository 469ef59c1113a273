# shellcheck shell=bash
# Counts the steps and test cases of a CI script.

passed=0
failed=0

step() {
  echo "== $*"
  if "$@"; then
    passed=$((passed + 1))
  else
    echo "FAILED: $*"
    failed=$((failed + 1))
  fi
}

# Runs the README's test command with these Bazel flags, and counts its cases.
run_tests() {
  local games flags=("$@") log summary status=0
  games=$(realpath -m "${WILDZERO_GAMES:-../shared/data/games}")
  if [[ -d $games ]]; then
    flags+=(--test_env=WILDZERO_GAMES="$games")
  else
    echo "Skipping the real files of other programs: $games is absent."
  fi
  log=$(mktemp)
  ./wildzero test --keep_going --test_summary=detailed "${flags[@]}" >"$log" 2>&1 || status=1
  grep -v -E '^ +PASSED ' "$log" | tail -n 200
  summary=$(grep -E '^Test cases: finished with' "$log" || true)
  rm "$log"
  if [[ $summary =~ ([0-9]+)\ passing ]]; then passed=$((passed + BASH_REMATCH[1])); fi
  if [[ $summary =~ ([1-9][0-9]*)\ failing ]]; then
    failed=$((failed + BASH_REMATCH[1]))
  else
    failed=$((failed + status))
  fi
}

finish() {
  echo "$passed passed, $failed failed"
  [[ $failed == 0 ]]
}
