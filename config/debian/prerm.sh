#!/bin/sh
# Stops the service on removal. Through an upgrade it runs on, until postinst restarts it.
set -e
if [ "$1" = remove ] && [ -z "$DPKG_ROOT" ] && [ -d /run/systemd/system ]; then
    deb-systemd-invoke stop knightd.service || true
fi
