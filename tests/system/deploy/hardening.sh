#!/bin/sh
# check.sh BINARY: fails, and says why, unless the binary has every defence of the default build.
set -eu
binary=$1
facts=$(LC_ALL=C readelf --wide --program-headers --dynamic --dyn-syms "$binary")
status=0

expect() {
    if ! echo "$facts" | grep -Eq "$2"; then
        echo "$binary lacks $1" >&2
        status=1
    fi
}

expect 'position independence' 'FLAGS_1.* PIE'
expect 'read-only relocations' 'GNU_RELRO'
expect 'binding at start, which makes RELRO full' 'BIND_NOW'
expect 'the stack protector' ' __stack_chk_fail'
expect '_FORTIFY_SOURCE' ' __[a-z]+_chk(@|$)'
expect 'a stack that cannot be executed' 'GNU_STACK.* RW +0'

[ $status != 0 ] || echo "$binary is hardened"
exit $status
