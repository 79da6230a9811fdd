# shellcheck shell=bash disable=SC2034
# What the scripts need from the machine, which is Debian or Ubuntu. Sourced, not run.

BUILD_PACKAGES=(
    build-essential cmake ninja-build pkg-config
    libcjson-dev libcurl4-openssl-dev libhttp-parser-dev libmd-dev libtomlplusplus-dev
    libutf8proc-dev libwslay-dev libmpg123-dev libsndfile1-dev libspeexdsp-dev portaudio19-dev
    libkissfft-dev
)
WINDOWS_PACKAGES=(
    cmake ninja-build dpkg-dev python3 libtomlplusplus-dev
    gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix
)
LINT_PACKAGES=(
    clang-format clang-tidy flake8 mypy python3-numpy shellcheck gcc-mingw-w64-x86-64-posix
)
FUZZ_PACKAGES=(clang libclang-rt-dev llvm)
TEST_PACKAGES=(
    libcmocka-dev chromium curl iproute2 liblo-tools procps python3
    obs-studio obs-plugins xvfb libgl1-mesa-dri fonts-dejavu-core
    pulseaudio pulseaudio-utils libasound2-plugins espeak-ng ffmpeg sox libsox-fmt-mp3 opus-tools
    git mandoc openssl unzip wine wine64 locales strace
)

# Installs those of the named packages that are missing. Other systems are left to the user.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
    local missing=() package as_root=()
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 </dev/null
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# From the project's root.
install_node_packages() {
    command -v npm >/dev/null || install_packages nodejs npm
    [ node_modules/.package-lock.json -nt package-lock.json ] || quietly npm ci --no-audit --no-fund
}

has_private_networks() {
    unshare --net ip link set lo up 2>/dev/null
}

# OBS listens on every interface, so what may start it gets a network of its own, if allowed.
in_private_network() {
    if has_private_networks; then
        BRIDGE_PRIVATE_NETWORK=1 unshare --net sh -c 'ip link set lo up && exec "$@"' - "$@"
    else
        "$@"
    fi
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        return 1
    }
}
