#!/bin/bash
# A private wine in FOLDER, which prints READY, and is removed when its standard input ends.
#   start-wine.sh FOLDER
# The wine server makes every socket, so each network namespace needs one of its own. Making a
# prefix takes ten seconds and 700 MB, so all of them share the Windows folder of a cached one.
set -eu
prefix=${1:?folder}
wine=$(dirname "$0")/wine.sh
export WINEPREFIX=$prefix WINEDEBUG=-all
template=${XDG_CACHE_HOME:-$HOME/.cache}/avatar-bridge/$(wine --version | cut -d ' ' -f 1)
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$prefix"' EXIT
trap 'exit 0' TERM INT

mkdir -p "$template"
(
    flock 3
    [ ! -e "$template/complete" ] || exit 0
    WINEPREFIX=$template "$wine" wineboot --init
    WINEPREFIX=$template wineserver --wait
    rm -f "$template/wineserver" # it names a folder in TMPDIR
    touch "$template/complete"
) 3>"$template.lock" >&2 </dev/null

mkdir -p "$prefix"/{dosdevices,"drive_c/users/$(id -un)/Temp"}
cp "$template"/*.reg "$prefix"
echo disable >"$prefix/.update-timestamp"
ln -s "$template/drive_c/windows" "$prefix/drive_c/windows"
ln -s ../drive_c "$prefix/dosdevices/c:"
ln -s / "$prefix/dosdevices/z:"

wineserver --persistent </dev/null
# This key would override the APPDATA and USERPROFILE that each test sets.
"$wine" reg delete 'HKCU\Volatile Environment' /f >&2 </dev/null
echo READY
read -r || true
