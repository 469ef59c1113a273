#!/usr/bin/env bash
# Unpacks the archive elsewhere and trains with it, in an empty environment. Where
# it may make mounts, it hides the checkout and the toolchain first.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
toolchain=$("$root/tools/bazel/run" --exec printenv CONDA_PREFIX)
cd "$home"
"$root/wildzero" package --output archive.tar.gz
mkdir "some where"
tar -xzf archive.tar.gz -C "some where"

cat >use.sh <<'EOF'
set -e
for hidden in "$@"; do mount -t tmpfs none "$hidden"; done
env -i "some where/bin/wildzero" train atomic --positions 20000
env -i "some where/bin/wildzero" train atomic --run conv --preset conv-small --positions 1000 --set rating.games=2
env -i "some where/bin/wildzero" verify --run runs/atomic
echo "go nodes 100" | env -i "some where/bin/wildzero-engine" --net runs/atomic | grep bestmove
EOF
if unshare --map-root-user --mount true; then
  unshare --map-root-user --mount sh use.sh "$root" "$toolchain"
else
  sh use.sh
  if ldd "some where"/bin/* | grep -F "$toolchain"; then exit 1; fi
fi
