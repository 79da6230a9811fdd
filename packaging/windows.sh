# shellcheck shell=bash disable=SC2154
# The Windows program and its zip. Sourced by scripts/package and scripts/test.

WINDOWS_BUILD=build-windows
LGPL_LIBRARIES=(libsndfile mpg123)

# configure_windows [OPTIONS]. The libraries' folder changes with their recipes, so they are
# looked for afresh.
# shellcheck disable=SC2120 # scripts/test passes some
configure_windows() {
    local libraries
    libraries=$(scripts/windows-libs)
    quietly cmake -S . -B $WINDOWS_BUILD -G Ninja --toolchain "$PWD/cmake/mingw.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_FIND_ROOT_PATH="$libraries" \
        -U 'ARCHIVE_*' -U WINDOWS_HEADERS "$@"
}

# add_windows_licences FOLDER LIBRARIES
add_windows_licences() {
    local source files
    for source in "$2"/source/*; do
        mapfile -t files < <(find "$source" -type f -regextype posix-extended \
            -regex ".*/source/[^/]+/(COPYING(.Xiph)?|LICENSE[^/]*|debian/copyright)" | sort)
        licence_add "$1" "${source##*/}" "${files[@]}"
    done
    # The compiler's own: the C and C++ runtimes, and threads.
    licences_add_installed "$1" mingw-w64-common gcc-mingw-w64-base
    licences_check "$1"
}

# add_source FOLDER LIBRARIES: the LGPL lets a library be linked in only if users can link it again.
add_source() {
    local tree=$work/source/avatar-bridge name
    mkdir -p "$tree/libraries/source"
    git ls-files -z | tar -c --null --files-from - --ignore-failed-read | tar -x -C "$tree"
    for name in "${LGPL_LIBRARIES[@]}"; do
        cp -r "$2/source/$name" "$tree/libraries/source/"
    done
    tar -C "$work/source" --sort=name --owner=0 --group=0 --numeric-owner \
        --mtime="@$SOURCE_DATE_EPOCH" -cJf "$1/source.tar.xz" avatar-bridge
    cp packaging/windows/relinking.txt "$1/"
}

package_windows() {
    local libraries name=avatar-bridge-$version-windows-x64
    local tree=$work/$name zip=$PWD/dist/$name.zip
    install_packages git zip
    configure_windows
    libraries=$(scripts/windows-libs)
    build_with_bundle $WINDOWS_BUILD
    quietly cmake --install $WINDOWS_BUILD --prefix "$tree" --strip
    add_windows_licences "$tree/licenses" "$libraries"
    add_source "$tree/licenses" "$libraries"

    find "$tree" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
    rm -f "$zip"
    # With no folder around them, as Explorer's "Extract All" makes one.
    (cd "$tree" && find . -type f | sort | zip -q -9 -X -@ "$zip")
    echo "dist/$name.zip"
}
