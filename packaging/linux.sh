# shellcheck shell=bash disable=SC2154
# The .deb and the tarball. Sourced by scripts/package.

LINUX_BUILD=build-package
# The tarball has the rarer libraries, all permissive, linked in. Those of which Debian ships no
# archive go in its lib/, as does PortAudio, which the bridge also calls by name.
LINKED_LIBRARIES=(http_parser md speexdsp utf8proc)
CARRIED_LIBRARIES=(cjson kissfft-float portaudio wslay)

build_linux() {
    local archives=("${LINKED_LIBRARIES[@]/#/-l:lib}")
    local hardening='-D_FORTIFY_SOURCE=2 -fstack-protector-strong'
    quietly cmake -S . -B $LINUX_BUILD -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS="$hardening" -DCMAKE_CXX_FLAGS="$hardening" \
        -DCMAKE_EXE_LINKER_FLAGS=-Wl,-z,relro,-z,now \
        -DBRIDGE_PORTABLE_ARCHIVES="$(printf '%s.a;' "${archives[@]}")"
    build_with_bundle $LINUX_BUILD
}

# install_linux ROOT PREFIX
install_linux() {
    local licences=$1$2/share/doc/avatar-bridge/licenses libraries
    DESTDIR=$1 quietly cmake --install $LINUX_BUILD --prefix "$2" --strip
    mapfile -t libraries < <(printf '%s\n' "${BUILD_PACKAGES[@]}" | grep -P '^(?!libtoml).*-dev$')
    licences_add_installed "$licences" "${libraries[@]}"
    licences_check "$licences"
}

# dpkg-shlibdeps insists on a source package around it.
deb_depends() (
    cd "$work" || exit
    mkdir -p debian
    echo 'Source: avatar-bridge' >debian/control
    dpkg-shlibdeps -O "$1" | sed 's/^shlibs:Depends=//'
)

make_deb() {
    local tree=$work/deb architecture depends
    local docs=$tree/usr/share/doc/avatar-bridge
    local maintainer=${DEBFULLNAME:-The avatar-bridge authors}
    maintainer+=" <${DEBEMAIL:-nobody@avatar-bridge.invalid}>"
    install_linux "$tree" /usr
    mkdir "$tree/DEBIAN"
    strip --remove-section=.comment "$tree/usr/bin/avatar-bridge"
    gzip -9n "$tree/usr/share/man/man1/avatar-bridge.1"
    { cat LICENSE && echo && echo "What it holds of others' work is under the terms in licenses/."; } \
        >"$docs/copyright"
    printf 'avatar-bridge (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' \
        "$version" "$version" "$maintainer" "$(date -Ru -d "@$SOURCE_DATE_EPOCH")" |
        gzip -9n >"$docs/changelog.gz"

    architecture=$(dpkg --print-architecture)
    depends=$(deb_depends "$tree/usr/bin/avatar-bridge")
    cat - packaging/linux/control >"$tree/DEBIAN/control" <<END
Package: avatar-bridge
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size "$tree/usr" | cut -f1)
Depends: $depends, libcurl4 (>= 7.68)
END
    (cd "$tree" && find usr -type f | sort | xargs -d '\n' md5sum >DEBIAN/md5sums)
    chmod -R u=rwX,go=rX "$tree"
    local deb=dist/avatar-bridge_${version}_$architecture.deb
    quietly dpkg-deb --root-owner-group -Zxz --build "$tree" "$deb"
    echo "$deb"
}

# It runs where it is unpacked. Its man page and unit are written for ~/.local.
make_tarball() {
    local name library soname
    name=avatar-bridge-$version-linux-$(uname -m)
    local tree=$work/$name
    install_linux "$work" "/$name"
    sed -i "s|/$name|%h/.local|" "$tree/share/systemd/user/avatar-bridge.service"
    sed -i "s|/$name|\\\\(ti/.local|" "$tree/share/man/man1/avatar-bridge.1"
    install -s $LINUX_BUILD/portable "$tree/bin/avatar-bridge"
    for library in "${CARRIED_LIBRARIES[@]}"; do
        library=$(cc -print-file-name="lib$library.so")
        soname=$(objdump -p "$library" | awk '$1 == "SONAME" { print $2 }')
        install -D -m 644 "$library" "$tree/lib/avatar-bridge/$soname"
    done
    chmod -R u=rwX,go=rX "$tree"
    tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" \
        -czf "dist/$name.tar.gz" "$name"
    echo "dist/$name.tar.gz"
}

package_linux() {
    install_packages "${BUILD_PACKAGES[@]}"
    build_linux
    make_deb
    make_tarball
}
