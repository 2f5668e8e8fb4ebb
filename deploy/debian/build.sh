#!/usr/bin/env bash
# Packs a built binary as a .deb. `make dist` runs it.
set -euo pipefail
umask 022

if [ $# -ne 4 ]; then
	echo "usage: $0 BINARY VERSION ARCH OUTPUT" >&2
	exit 2
fi
binary=$1 version=$2 arch=$3 output=$4
here=$(dirname "$0")
# Debian sorts ~ before a release, as semantic versions do with a hyphen: 1.0.0~rc1 precedes 1.0.0.
version=$(sed -E 's/^([0-9.]+)-([a-z])/\1~\2/; s/-/+/g' <<< "$version")

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"
mkdir -p "$root"/{DEBIAN,usr/bin,etc/pith,lib/systemd/system}

install -m 755 "$binary" "$root/usr/bin/pith"
install -m 644 "$here/pith.service" "$root/lib/systemd/system"
install -m 600 "$here/pith.env" "$root/etc/pith"
install -m 755 "$here"/{postinst,prerm,postrm} "$root/DEBIAN"
echo /etc/pith/pith.env > "$root/DEBIAN/conffiles"
sed -e "s/@VERSION@/$version/" -e "s/@ARCH@/$arch/" -e "s/@SIZE@/$(du -sk "$root" | cut -f1)/" \
	"$here/control" > "$root/DEBIAN/control"

dpkg-deb --root-owner-group -Zgzip --build "$root" "$output"
