#!/bin/bash
# A private PulseAudio with a virtual speaker and microphone, until TERM or INT.
#
#   start-sound.sh DIR &               prints "READY pid=PID"; then: . DIR/env
#   parec -d speaker.monitor           records what PortAudio's default output plays
#   paplay -d mic speech.wav           is heard on PortAudio's default input
#
# Keep DIR short, as it holds a Unix socket.
set -eu
mkdir -p "${1:?usage: start-sound.sh DIR}"
dir=$(cd "$1" && pwd)
chmod 700 "$dir"

# A program that outlived the last server may be reading it.
[ -f "$dir/alsa.conf" ] || cat >"$dir/alsa.conf" <<CONF
pcm.default { type pulse; server "unix:$dir/sock" }
ctl.default { type pulse; server "unix:$dir/sock" }
CONF
printf 'autospawn = no\nenable-shm = no\n' >"$dir/client.conf"
cat >"$dir/env" <<ENV
export PULSE_SERVER="unix:$dir/sock"
export PULSE_CLIENTCONFIG="$dir/client.conf"
export PULSE_COOKIE="$dir/cookie"
export ALSA_CONFIG_PATH="$dir/alsa.conf"
export JACK_NO_START_SERVER="1"
ENV
# shellcheck source=/dev/null # written just above
. "$dir/env"

# Without norewinds, an idle null sink works in blocks of two seconds.
sink="module-null-sink rate=48000 channels=1 format=s16le norewinds=1"
cat >"$dir/server.pa" <<PA
load-module $sink sink_name=mic
load-module $sink sink_name=speaker
set-default-source mic.monitor
set-default-sink speaker
load-module module-native-protocol-unix socket=$dir/sock auth-anonymous=1
PA

rm -f "$dir/sock"
export HOME=$dir XDG_RUNTIME_DIR=$dir XDG_CONFIG_HOME=$dir
export DBUS_SESSION_BUS_ADDRESS="unix:path=$dir/none"
pulseaudio -n -F "$dir/server.pa" --daemonize=no --use-pid-file=no --exit-idle-time=-1 \
    --realtime=no --high-priority=no --log-target=stderr >"$dir/log" 2>&1 &
pid=$!
trap 'kill -KILL $pid 2>/dev/null || true' EXIT
trap 'exit 0' TERM INT

until pactl info >/dev/null 2>&1; do
    if ! kill -0 $pid 2>/dev/null || [ $SECONDS -ge 30 ]; then
        cat "$dir/log" >&2
        exit 1
    fi
    sleep 0.05
done
echo "READY pid=$pid"
wait $pid
