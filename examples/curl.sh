#!/bin/sh
# The bridge from a terminal, a line at a time:   sh examples/curl.sh hello.wav [PORT]
set -eu
file=${1:?name a sound file, as in: sh curl.sh hello.wav}
api=http://127.0.0.1:${2:-4477}/api

# Change the mood.
curl -sS "$api/show" -d '{"mood":"happy"}'

# Play a file. Its fields go in the query.
curl -sS "$api/speak?text=Hello+there" --data-binary @"$file"

# Play what a program writes, as it writes it.
espeak-ng --stdout 'Streamed.' | curl -sS "$api/speak?mood=surprised" -X POST -T -

# The same for samples with no header. espeak-ng's start at byte 45.
espeak-ng --stdout 'Raw.' | tail -c +45 | curl -sS "$api/speak?format=s16le:22050:1" -X POST -T -

# With [tts] in the settings, text alone is enough.
curl -sS "$api/speak" -d '{"text":"[sad] Goodbye."}'

# See what it is doing.
curl -sS "$api/status"
