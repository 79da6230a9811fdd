# shellcheck shell=bash
# Gathers the libraries' licences into a package's licenses/ folder. Sourced by scripts/package.
# `cmake --install` has already put there those of what the source itself compiles in.

# licence_add FOLDER NAME FILE... joins the files as NAME.txt. Debian's copyright files only point
# to the longer licences, so those that they name are copied too.
licence_add() {
    local folder=$1 name=$2 common
    cat "${@:3}" >"$folder/$name.txt"
    for common in /usr/share/common-licenses/*; do
        if grep -qE "$common([^-.0-9]|\.?$|\. )" "$folder/$name.txt"; then
            cp -L "$common" "$folder/${common##*/}.txt"
        fi
    done
}

# licences_add_installed FOLDER PACKAGE... takes them from installed Debian packages.
licences_add_installed() {
    local package
    for package in "${@:2}"; do
        licence_add "$1" "$(dpkg-query -W -f '${source:Package}\n' "$package" | head -n 1)" \
            "/usr/share/doc/$package/copyright"
    done
}

# licences_check FOLDER fails if one that `cmake --install` can do without is missing.
licences_check() {
    local name
    for name in three-and-three-vrm tomlplusplus; do
        [ -s "$1/$name.txt" ] || fail "no package is made without the licence $name.txt"
    done
}
