#!/bin/sh
# Installs what the deployment tests need. Debian would start nginx and Prometheus, now and at
# every boot; where they come only for these tests, it is kept from doing either.
set -eu
PATH=$PATH:/usr/sbin:/sbin

if [ "$(id -u)" != 0 ] || ! unshare --mount --net --pid --fork true; then
    echo "make test-deploy needs root, with the right to make mount, network and process" >&2
    echo "namespaces, on Debian with a mirror in reach. Try: sudo make test-deploy" >&2
    exit 1
fi
config/packages.sh check deploy 2>/dev/null && exit

new_services=
for service in nginx prometheus; do
    [ -e "/etc/init.d/$service" ] || new_services="$new_services $service"
done

policy=/usr/sbin/policy-rc.d
if [ ! -e $policy ] && [ ! -L $policy ]; then
    trap 'rm -f $policy' EXIT
    trap 'exit 1' HUP INT TERM
    printf '#!/bin/sh\nexit 101\n' >$policy
    chmod 755 $policy
fi
config/packages.sh install deploy

for service in $new_services; do
    if [ -e "/etc/init.d/$service" ]; then
        update-rc.d "$service" disable
        invoke-rc.d --quiet "$service" stop # a policy that was there already may have let it start
    fi
done
