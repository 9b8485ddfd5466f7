#!/usr/bin/env bash
# run.sh [PART...]: runs the parts side by side and adds up their checks. Use `make test-deploy`.
#
# They run in process and mount namespaces of their own, with their files in memory, so however
# this script ends, no server, mount or image outlives it.
set -euo pipefail
cd "$(dirname "$0")/../../.."
export PATH=$PATH:/usr/sbin:/sbin BUILD=${BUILD:-build}

if [ $$ != 1 ]; then
    SCRATCH=$(mktemp -d)
    export SCRATCH
    trap 'rmdir "$SCRATCH"' EXIT
    unshare --mount --pid --fork --kill-child --mount-proc tests/system/deploy/run.sh "$@"
    exit
fi
trap 'exit 130' HUP INT TERM
mount -t tmpfs -o mode=755,size=4g scratch "$SCRATCH"

[ $# -gt 0 ] || set -- settings install proxy image
declare -A pids
for part; do
    mkdir "$SCRATCH/$part"
    WORK=$SCRATCH/$part timeout 400 unshare --mount "tests/system/deploy/$part.sh" \
        >"$SCRATCH/$part.log" 2>&1 &
    pids[$part]=$!
done

for part; do
    wait "${pids[$part]}" || echo "FAIL $part.sh ended early, with status $?" >>"$SCRATCH/$part.log"
    echo "-- $part (at ${SECONDS}s)"
    cat "$SCRATCH/$part.log"
done

passed=$(cat "$SCRATCH"/*.log | grep -c '^ok ' || true)
failed=$(cat "$SCRATCH"/*.log | grep -c '^FAIL ' || true)
echo "$passed passed, $failed failed"
[ "$passed" -gt 0 ] && [ "$failed" = 0 ]
