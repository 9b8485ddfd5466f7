#!/bin/sh
# build.sh BUILD VERSION: packs BUILD/knightd into BUILD/knightd_VERSION_ARCHITECTURE.deb.
# Run by `make deb` from the project's root. It needs no privileges.
set -eu
umask 022
build=$1 version=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/knightd

install -D -s -t "$root/usr/bin" "$build/knightd"
install -D -m 644 -t "$root/etc" config/knightd.conf
install -D -m 644 -t "$root/lib/systemd/system" config/debian/knightd.service
install -D -m 644 -t "$root/usr/share/doc/knightd" docs/running.md
install -D -m 644 -t "$root/usr/share/doc/knightd/examples" config/nginx.conf
size=$(du -sk --apparent-size "$root" | cut -f 1)

for script in postinst prerm postrm; do
    install -D "config/debian/$script.sh" "$root/DEBIAN/$script"
done
echo /etc/knightd.conf >"$root/DEBIAN/conffiles"
(cd "$root" && find lib usr -type f | sort | xargs md5sum) >"$root/DEBIAN/md5sums"

# dpkg-shlibdeps wants to be in a source package, though it needs nothing from it.
touch "$work/debian/control"
depends=$(cd "$work" && dpkg-shlibdeps -O debian/knightd/usr/bin/knightd)

cat >"$root/DEBIAN/control" <<END
Package: knightd
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: knightd maintainers <maintainers@knightd.example>
Installed-Size: $size
Depends: ${depends#shlibs:Depends=}
Suggests: nginx
Section: net
Priority: optional
Description: HTTP service for questions about a knight on a board
 Answers, as JSON, how likely a knight is to stay on the board, how it gets
 from one square to another, and whether a tour is valid.
END

rm -f "$build"/knightd_*.deb
dpkg-deb --root-owner-group --build "$root" "$build"
