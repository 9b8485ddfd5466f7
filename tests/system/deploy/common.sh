# shellcheck shell=bash
# What the parts share. run.sh starts each in the project's root, with an empty folder in $WORK.
set -euo pipefail
: "${WORK:?run this through make test-deploy}"

# check WHAT COMMAND...: one test, which passes if the command does.
check() {
    local what=$1 output=$WORK/check.$BASHPID
    shift
    if "$@" >"$output" 2>&1; then
        echo "ok   $what"
    else
        echo "FAIL $what"
        tail -n 20 "$output" | awk '{ print "       " $0 }'
    fi
}

# quietly COMMAND...: a step that the tests depend on. Its output is shown only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n' "could not run: $*" "$(tail -n 40 <<<"$output")" >&2
    return 1
}

is() {
    [ "$1" = "$2" ] || ! echo "got '$1', wanted '$2'"
}

# holds A -lt B: test(1), but it tells the numbers.
holds() {
    test "$@" || ! echo "not true: $*"
}

fails() {
    ! "$@"
}

# eventually COMMAND...: tries for 20 seconds.
eventually() {
    local deadline=$((SECONDS + 20))
    until "$@" >/dev/null 2>&1; do
        [ $SECONDS -lt $deadline ] || ! echo "never came true: $*" >&2 || return 1
        sleep 0.05
    done
}

# exits_cleanly PID: waits for a child of this shell.
exits_cleanly() {
    eventually fails kill -0 "$1" || return 1
    wait "$1" || ! echo "exit status $?"
}

fetch() {
    curl --disable --silent --show-error --noproxy '*' --max-time 40 "$@"
}

# answers URL: whether the server there gets a known question right.
answers() {
    is "$(fetch "$1/probability" -d '{"n":3,"k":2,"row":0,"column":0}' | jq .probability)" 0.0625
}

# Starts the calling script again with nothing but a loopback of its own, where every port is free.
use_private_network() {
    [ -n "${PRIVATE_NETWORK:-}" ] || PRIVATE_NETWORK=1 exec unshare --net "$0" "$@"
    ip link set lo up
}
