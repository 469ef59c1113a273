#!/usr/bin/env bash
# Health and reflection, under TLS, with a client that we did not write.
# Usage: tests/cluster/grpcurl_test.sh PROGRAM GRPCURL
set -euo pipefail

program=$(realpath "$1")
grpcurl=$2
home=$(mktemp -d)
cd "$home"
"$program" certs --output . 127.0.0.1
"$program" coordinator chess --run run --listen 127.0.0.1:0 --address-file address --time 2m \
  --tls-cert cert.pem --tls-key key.pem --token-file token &
trap 'kill $!; wait; rm -rf "$home"' EXIT
until [[ -f address ]]; do kill -0 $! && sleep 0.2; done

call() { "$grpcurl" -cacert ca.pem "${@:2}" "$(<address)" "$1" 2>&1; }
call list | grep wildzero.proto.Coordinator
call grpc.health.v1.Health/Check | grep '"SERVING"'
(call wildzero.proto.Coordinator/GetStatus || true) | grep Unauthenticated
call wildzero.proto.Coordinator/GetStatus -H "authorization: Bearer $(<token)" | grep '"chess"'
