#!/bin/sh
# Enables and starts the service, unless the administrator has turned it off.
set -e
case $1 in configure | abort-*) ;; *) exit 0 ;; esac

if command -v deb-systemd-helper >/dev/null; then
    # True of a first installation too.
    if deb-systemd-helper --quiet was-enabled knightd.service; then
        deb-systemd-helper enable knightd.service >/dev/null || true
    else
        deb-systemd-helper update-state knightd.service >/dev/null || true
    fi
fi
if [ -z "$DPKG_ROOT" ] && [ -d /run/systemd/system ]; then
    systemctl --system daemon-reload || true
    deb-systemd-invoke restart knightd.service || true
fi
