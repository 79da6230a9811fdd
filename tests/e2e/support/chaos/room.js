// Listens to the virtual speaker, and hums into the virtual microphone.
import { spawn } from 'node:child_process';
import { pipeline } from 'node:stream';
import { pcm, tone } from '../sound.js';

const ROOM_RATE = 8000;
const WINDOW_SAMPLES = ROOM_RATE / 10;
/** The hum steps through these for ever, so a microphone that is stuck reports only one. */
export const HUM_LEVELS_DB = [-12, -22, -32];

function* hum() {
  const step = (db) => pcm(tone(0.25, { level: Math.SQRT2 * 10 ** (db / 20), rate: ROOM_RATE, pitch: 400 }));
  const steps = HUM_LEVELS_DB.map(step);
  for (;;) yield* steps;
}

/** In Hz, from the commonest length of a wave, which gaps in the sound do not change. */
function pitchOf(samples) {
  const rises = [];
  let isLow = false;
  samples.forEach((sample, index) => {
    if (isLow && sample > 1000) rises.push(index);
    if (Math.abs(sample) > 1000) isLow = sample < 0;
  });
  const lengths = rises.slice(1).map((rise, i) => rise - rises[i]).sort((a, b) => a - b);
  return lengths.length < 5 ? 0 : ROOM_RATE / lengths[lengths.length >> 1];
}

export class Room {
  /** The last pitch that came out of the speaker. */
  pitch = 0;
  #children = [];

  /** Needed again after the server has restarted. */
  enter(server) {
    this.leave();
    const format = ['--format=s16le', `--rate=${ROOM_RATE}`, '--channels=1', '--latency-msec=100'];
    const options = { env: { PATH: process.env.PATH, ...server.env }, stdio: ['pipe', 'pipe', 'ignore'] };
    const listener = spawn('parec', ['-d', 'speaker.monitor', ...format], options);
    const hummer = spawn('pacat', ['-d', 'mic', ...format], options);
    this.#children = [listener, hummer];
    pipeline(hum, hummer.stdin, () => {});
    listener.stdout.on('readable', () => this.#listen(listener.stdout));
  }

  #listen(stream) {
    for (let bytes; (bytes = stream.read(2 * WINDOW_SAMPLES)); ) {
      const samples = Array.from({ length: bytes.length >> 1 }, (_, i) => bytes.readInt16LE(2 * i));
      this.pitch = pitchOf(samples) || this.pitch;
    }
  }

  leave() {
    for (const child of this.#children.splice(0)) child.kill('SIGKILL');
  }
}
