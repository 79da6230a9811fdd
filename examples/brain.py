#!/usr/bin/env python3
"""A brain for the avatar: answers each line of standard input, and waits until it has been heard.

    echo "Hello there" | python3 examples/brain.py [PORT]

Replace `think` with your language model, and `voice` with your text-to-speech engine.
"""

import base64
import io
import json
import math
import socket
import struct
import sys
import uuid
from collections import deque
from collections.abc import Iterator
from typing import Any

RATE = 16000
SAMPLES_PER_LETTER = RATE // 25

Message = dict[str, Any]


class Bridge:
    """One JSON object per line, each way. Events may come between a request and its reply."""

    def __init__(self, port: int) -> None:
        self._stream = socket.create_connection(("127.0.0.1", port)).makefile("rwb")
        self._events: deque[Message] = deque()
        self.request("subscribe")

    def _receive(self) -> Message:
        line = self._stream.readline()
        if not line:
            raise ConnectionError("the bridge hung up")
        message: Message = json.loads(line)
        return message

    def request(self, kind: str, **fields: object) -> Message:
        self._stream.write(json.dumps({"id": 1, "type": kind, **fields}).encode() + b"\n")
        self._stream.flush()
        while "event" in (message := self._receive()):
            self._events.append(message)
        if not message["ok"]:
            raise RuntimeError(message["error"]["message"])
        return message

    def await_end(self, line: str) -> Message:
        while True:
            event = self._events.popleft() if self._events else self._receive()
            if event.get("utterance_id") == line and event["phase"] not in ("queued", "started"):
                return event


def think(instructions: str, question: str) -> Iterator[str]:
    """Yields an answer a sentence at a time. Give a real model `instructions` on the tags."""
    yield f"<mood:surprised>You said: {question}. "
    yield "<mood:happy>I like that!"


def voice(sentence: str) -> bytes:
    """Hums the sentence, as 16-bit mono samples. A real engine should not be given the tags."""
    count = len(sentence) * SAMPLES_PER_LETTER
    seconds = (index / RATE for index in range(count))
    wave = (math.sin(t * 220 * math.tau) * math.sin(t * 2 * math.tau) ** 2 for t in seconds)
    return struct.pack(f"<{count}h", *(int(12000 * value) for value in wave))


def answer(bridge: Bridge, instructions: str, question: str) -> Message:
    """The first sentence plays while the next is being made."""
    line = uuid.uuid4().hex
    bridge.request("show", state="thinking")
    try:
        for sentence in think(instructions, question):
            audio = base64.b64encode(voice(sentence)).decode()
            bridge.request("segment", utterance_id=line, text=sentence, play=True,
                           audio=audio, format=f"s16le:{RATE}:1")
    finally:
        bridge.request("close", utterance_id=line)
    return bridge.await_end(line)


def main() -> None:
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows' pipes are not
    bridge = Bridge(int(sys.argv[1]) if len(sys.argv) > 1 else 4477)
    instructions = bridge.request("list")["prompt"]
    bridge.request("show", state="listening")
    for question in sys.stdin:
        ending = answer(bridge, instructions, question.strip())
        # After an interruption, `heard` is what the model should remember having said.
        print(f"{ending['phase']}: {ending['heard']}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except ConnectionRefusedError:
        sys.exit("brain: no bridge is running on that port; start one with `avatar-bridge run`")
    except (OSError, RuntimeError) as error:
        sys.exit(f"brain: {error}")
