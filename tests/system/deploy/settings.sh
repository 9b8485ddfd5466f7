#!/usr/bin/env bash
# The limits and timeouts in the deployment files must agree with knightd's.
# shellcheck source=tests/system/deploy/common.sh
. tests/system/deploy/common.sh

# number FILE PATTERN: the first number after the pattern, on a line that is no comment.
number() {
    sed -nE "/^ *#/d; s/.*$2[^0-9]*([0-9]+).*/\\1/p" "$1" | tail -n 1 | grep . ||
        ! echo "$1 has no $2" >&2
}

default() {
    "$BUILD/knightd" --help | grep -A 1 -e "^  --$1 " | number - default:
}

idle_s=$(default idle-timeout-s) drain_s=$(default drain-s) timeout_ms=$(default timeout-ms)
body_mb=$(default max-body-mb)

file=config/nginx.conf
check "nginx drops an idle connection before knightd does" \
    holds "$(number $file keepalive_timeout)" -lt "$idle_s"
check "nginx waits longer than a batch may take" \
    holds "$(number $file proxy_read_timeout)" -gt $((timeout_ms / 1000 + 2))
check "nginx has knightd's limit on bodies, and names it" \
    is "$(number $file client_max_body_size) $(number $file 'the limit of')" "$body_mb $body_mb"

check "systemd waits for the drain" \
    holds "$(number config/debian/knightd.service TimeoutStopSec)" -gt "$drain_s"
check "systemd gives it a CPU group, and never stops restarting it" \
    is "$(number config/debian/knightd.service CPUWeight) $(number config/debian/knightd.service StartLimitIntervalSec)" "100 0"

# check_container NAME FILE MEMORY_LIMIT SECONDS_AFTER_SIGTERM
check_container() {
    local requests cache connections=512
    requests=$(number "$2" KNIGHTD_MEMORY_MB) cache=$(number "$2" KNIGHTD_CACHE_MB)
    check "$1 allows the memory that the settings do" \
        holds "$3" -gt $((requests + cache + connections))
    check "$1 waits for the drain" holds "$4" -gt "$(number "$2" KNIGHTD_DRAIN_S)"
}

file=docker/compose.yaml
check_container Compose $file "$(number $file mem_limit:)" \
    "$(sed '/^services:/q' $file | number - stop_grace_period:)"

file=docker/kubernetes.yaml
grace=$(number $file terminationGracePeriodSeconds:) delay=$(number $file sleep,)
check_container Kubernetes $file "$(number $file memory:)" $((grace - delay))
