# shellcheck shell=bash disable=SC2034,SC2154
# How each library is built for Windows. Sourced by scripts/windows-libs, which runs build_NAME
# in an empty folder, with $source and $prefix set.

# Debian's source packages. Those of a lane are built in order, and the lanes side by side.
LANES=(
    'libogg libvorbis flac opus libsndfile cjson http-parser wslay'
    'curl mpg123 portaudio19 kissfft libmd speexdsp utf8proc'
)
FLAGS=(-O2 -DNDEBUG -ffunction-sections -DFLAC__NO_DLL)

with_cmake() {
    cmake -S "$source" -B . -G Ninja -DCMAKE_TOOLCHAIN_FILE="$root/cmake/mingw.cmake" \
        -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="${FLAGS[*]}" \
        -DCMAKE_C_FLAGS="'-ffile-prefix-map=$prefix/source/='" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF "$@"
    cmake --build . --target install
}

# compile LIBRARY FLAGS_AND_FILES...
compile() {
    x86_64-w64-mingw32-gcc-posix "${FLAGS[@]}" "-ffile-prefix-map=$prefix/source/=" -I. -c "${@:2}"
    x86_64-w64-mingw32-ar rcs "$prefix/lib/lib$1.a" ./*.o
}

# headers FOLDER FILES...
headers() {
    install -D -m 644 -t "$prefix/include/$1" "${@:2}"
}

build_libogg() {
    with_cmake -DINSTALL_DOCS=OFF
}

build_libvorbis() {
    with_cmake
}

build_flac() {
    with_cmake -DBUILD_CXXLIBS=OFF -DBUILD_DOCS=OFF -DINSTALL_MANPAGES=OFF \
        -DWITH_FORTIFY_SOURCE=OFF -DWITH_STACK_PROTECTOR=OFF -DWITH_ASM=OFF
}

# Its release lacks a file that only chooses a default build type.
build_opus() {
    touch "$source/opus_buildtype.cmake"
    with_cmake -DOPUS_STACK_PROTECTOR=OFF -DOPUS_X86_MAY_HAVE_SSE4_1=OFF -DOPUS_X86_MAY_HAVE_AVX=OFF
}

# The bridge gives MP3 to mpg123 itself.
build_libsndfile() {
    with_cmake -DENABLE_MPEG=OFF -DENABLE_CPACK=OFF -DINSTALL_MANPAGES=OFF
    grep -q 'define HAVE_EXTERNAL_XIPH_LIBS 1' src/config.h
}

build_mpg123() {
    source=$source/ports/cmake with_cmake -DBUILD_LIBOUT123=OFF
}

# Schannel checks certificates against Windows' own store.
build_curl() {
    with_cmake -DHTTP_ONLY=ON -DCURL_USE_SCHANNEL=ON -DCURL_USE_OPENSSL=OFF -DBUILD_CURL_EXE=OFF \
        -DCURL_ZLIB=OFF -DCURL_USE_LIBSSH2=OFF -DCURL_USE_LIBPSL=OFF -DUSE_LIBIDN2=OFF \
        -DENABLE_MANUAL=OFF -DPICKY_COMPILER=OFF -DCURL_DISABLE_NTLM=ON -DCURL_DISABLE_COOKIES=ON \
        -DCURL_DISABLE_ALTSVC=ON -DCURL_DISABLE_HSTS=ON -DCURL_DISABLE_DOH=ON
}

# Its own build leaves WASAPI out, except in Visual Studio. That branch's includes suit mingw too.
# The last edit keeps it from writing to a buffer that an unplugged speaker did not lend it.
build_portaudio19() {
    sed -e 's/^#if defined(_MSC_VER) && (_MSC_VER >= 1400)/#if 1/' \
        -e 's/<Avrt.h>/<avrt.h>/; s/<Audioclient.h>/<audioclient.h>/' \
        -e 's/^\t#include <mmdeviceapi.h>/#include <initguid.h>\n&/' \
        -e 's/<functiondiscoverykeys.h>/<functiondiscoverykeys_devpkey.h>/' \
        -e 's/return S_OK; .. be silent in shared mode.*/return S_OK; else return LogHostError(hr);/' \
        "$source/src/hostapi/wasapi/pa_win_wasapi.c" >wasapi.c
    compile portaudio -w -DUNICODE -D_UNICODE -DPA_LITTLE_ENDIAN -DPA_USE_WASAPI=1 -DPA_USE_WMME=1 \
        "-I$source"/{include,src/common,src/os/win} wasapi.c "$source"/src/common/*.c \
        "$source"/src/os/win/pa_win_{coinitialize,hostapis,util,waveformat}.c \
        "$source/src/hostapi/wmme/pa_win_wmme.c"
    headers . "$source"/include/{portaudio,pa_win_wasapi,pa_win_waveformat}.h
}

# Without ENABLE_LOCALES it cannot read 1.5 in a German locale.
build_cjson() {
    compile cjson -DCJSON_HIDE_SYMBOLS -DENABLE_LOCALES "$source/cJSON.c"
    headers cjson "$source/cJSON.h"
}

build_http-parser() {
    compile http_parser -DHTTP_PARSER_STRICT=0 "$source/http_parser.c"
    headers . "$source/http_parser.h"
}

build_wslay() {
    sed "s/@PACKAGE_VERSION@/$(cut -d- -f1 "$source/version")/" \
        "$source/lib/includes/wslay/wslayver.h.in" >wslayver.h
    headers wslay wslayver.h "$source/lib/includes/wslay/wslay.h"
    compile wslay -DHAVE_WINSOCK2_H "-I$prefix/include" "$source"/lib/*.c
}

build_kissfft() {
    compile kissfft-float "$source"/kiss_fft{,r}.c
    headers kissfft "$source"/kiss_fft{,r}.h
}

build_libmd() {
    touch config.h
    sed 's/hashinc/sha2.h/g; s/HASH/SHA256/g; s/SHA256_CTX/SHA2_CTX/g' "$source/src/helper.c" >hex.c
    compile md "-I$source/include" hex.c "$source"/src/sha{1,2}.c
    headers . "$source"/include/sha{1,2}.h
}

build_speexdsp() {
    compile speexdsp -DFLOATING_POINT -DUSE_SSE -DUSE_SSE2 -DEXPORT= "-I$source/include" \
        "$source/libspeexdsp/resample.c"
    headers speex "$source"/include/speex/{speex_resampler,speexdsp_types}.h
}

build_utf8proc() {
    compile utf8proc -DUTF8PROC_STATIC "$source/utf8proc.c"
    headers . "$source/utf8proc.h"
}
