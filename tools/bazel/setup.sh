# shellcheck shell=bash
# What the scripts that install and build have in common.

[[ ${WILDZERO_CUDA:-} != 0 ]] || unset WILDZERO_CUDA

say() { echo "wildzero: $*" >&2; }

die() {
  say "$@"
  exit 1
}

# lock FILE WORK ADVICE holds the file's lock on descriptor 9. flock exits with 1
# only if another process has it.
lock() {
  local status=0
  exec 9>>"$1"
  flock --nonblock 9 || status=$?
  if ((status == 1)); then
    say "waiting for another $2"
    flock 9 && status=0
  fi
  ((status != 127)) || die "install flock, from util-linux, and try again."
  ((status == 0)) ||
    die "cannot lock $1. If its filesystem has no locks (Lustre needs the mount option flock), $3."
}

# name_commit CHECKOUT prints what runs record of their source, if git knows it.
name_commit() {
  [[ ! -e $1/.git ]] || git -C "$1" describe --always --dirty --abbrev=40 --exclude='*' 2>/dev/null || true
}

find_client() {
  local name
  for name in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    type -P "$name" && return
  done
  die "install micromamba, mamba or conda, put it on PATH, and try again."
}

# create_environment PREFIX YAML installs the text's dependencies, from conda-forge
# alone. `conda env create` cannot leave out the user's other channels, and
# Miniconda stops at the terms of service of those.
create_environment() {
  local client packages
  client=$(find_client) || exit
  mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^ *- *\([^[:space:]]*\).*/\1/p' <<<"$2")
  "$client" create --yes --prefix "$1" --override-channels --channel conda-forge "${packages[@]}" ||
    die "${client##*/} could not install the packages, for the reason above."
}
