// Test signals, and a virtual speaker that real PortAudio plays into.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT } from './bridge.js';
import { until } from './wait.js';
import { isWine } from './wine.js';

/** Of the virtual speaker. */
export const RATE = 48000;
/** What PortAudio calls the default device. */
export const DEFAULT_DEVICE = isWine ? 'PulseAudio' : 'default';
/** The longest stall that leaves no gap in the sound: all that [speaker] allows, or as in `deepEnv`. */
export const DEEP_LATENCY_MS = isWine ? 300 : 500;
/** Why nothing opens without a sound server. Wine is then like a Windows whose audio service is off. */
export const NO_SOUND = isWine ? 'sound system would not start' : 'no sound device';

/** Samples of a sine whose amplitude is `level`, a number or a function of the second. */
export function tone(seconds, { level = 0.5, rate = RATE, pitch = 200 } = {}) {
  const levelAt = typeof level === 'function' ? level : () => level;
  const samples = Array(Math.round(seconds * rate));
  // Plain loops here and below: `from` would hold up every test in the process for up to a second.
  for (let i = 0; i < samples.length; i++) {
    const time = i / rate;
    samples[i] = levelAt(time) * Math.sin(2 * Math.PI * pitch * time);
  }
  return samples;
}

export function pcm(samples) {
  const values = new Int16Array(samples.length);
  for (let i = 0; i < values.length; i++) values[i] = Math.round(samples[i] * 32767);
  return Buffer.from(values.buffer);
}

/** A mono 16-bit WAV file. `dataSize` is what its header claims. */
export function wav(samples, { rate = RATE, dataSize = samples.length * 2 } = {}) {
  const header = Buffer.from('RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x02\0\x10\0data....');
  header.writeUInt32LE(Math.min(dataSize + 36, 0xffffffff), 4);
  header.writeUInt32LE(rate, 24);
  header.writeUInt32LE(rate * 2, 28);
  header.writeUInt32LE(dataSize, 40);
  return Buffer.concat([header, pcm(samples)]);
}

class Recording {
  #chunks = [];
  #size = 0;
  #arrivals = [];

  constructor(stream) {
    stream.on('data', (chunk) => {
      this.#chunks.push(chunk);
      this.#size += chunk.length;
      this.#arrivals.push({ time: performance.now(), count: this.length });
    });
  }

  get length() {
    return Math.floor(this.#size / 2);
  }

  get samples() {
    const bytes = Buffer.concat(this.#chunks);
    const samples = new Float32Array(this.length);
    for (let i = 0; i < samples.length; i++) samples[i] = bytes.readInt16LE(i * 2) / 32768;
    return samples;
  }

  /** When a sample was played, by performance.now(). Arrivals are only ever late. */
  timeOf(index) {
    const near = this.#arrivals.filter(({ count }) => Math.abs(count - index) < RATE / 4);
    return Math.min(...near.map(({ time, count }) => time + ((index - count) / RATE) * 1000));
  }

  /** The stretches of sound, as sample indexes, that at least `gap` silent samples lie between. */
  bursts({ gap = RATE / 500, threshold = 0.02 } = {}) {
    const bursts = [];
    this.samples.forEach((sample, index) => {
      if (Math.abs(sample) < threshold) return;
      const last = bursts.at(-1);
      if (last && index - last.end < gap) last.end = index;
      else bursts.push({ start: index, end: index });
    });
    return bursts;
  }

  /** Waits until whatever has been played so far is in the recording. */
  async catchUp(seconds = 0.5) {
    // By the clock, as after a stall the recording lags, and its backlog alone would reach the goal.
    const now = performance.now();
    const played = this.#arrivals.map(({ time, count }) => count + ((now - time) / 1000) * RATE);
    const goal = played.reduce((a, b) => Math.max(a, b), 0) + seconds * RATE;
    await until('the recording to go on', () => this.length >= goal);
  }
}

class SoundServer {
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sound-'));
  #recorders = [];
  #rig;
  #pid;

  /** Starts it, again if need be. `env` then leads a program to it. */
  async start() {
    this.#rig = spawn(path.join(ROOT, 'tests/rigs/start-sound.sh'), [this.#folder]);
    let output = '';
    for (const stream of [this.#rig.stdout, this.#rig.stderr]) {
      stream.on('data', (text) => (output += text));
    }
    const isReady = () => {
      if (this.#rig.exitCode !== null) throw new Error(`PulseAudio did not start: ${output}`);
      return output.match(/READY pid=(\d+)\n/);
    };
    this.#pid = Number((await until('PulseAudio', isReady, { timeout: 40000 }))[1]);
    const exports = fs.readFileSync(path.join(this.#folder, 'env'), 'utf8');
    const pairs = [...exports.matchAll(/export (\w+)="(.*)"/g)].map((match) => match.slice(1));
    this.env = Object.fromEntries(pairs);
    return this;
  }

  /**
   * For a bridge with a deep [speaker] latency_ms. Whatever a program asks for, wine hands the
   * server only 30 ms at a time, which a busy machine cannot keep up.
   */
  get deepEnv() {
    return { ...this.env, ...(isWine && { PULSE_LATENCY_MSEC: '300' }) };
  }

  get #clientOptions() {
    return { env: { PATH: process.env.PATH, HOME: this.#folder, ...this.env } };
  }

  /** Records the speaker, or another sink, from now on. */
  async record(sink = 'speaker') {
    const format = ['--format=s16le', `--rate=${RATE}`, '--channels=1', '--latency-msec=10'];
    const recorder = spawn('parec', ['-d', `${sink}.monitor`, ...format], this.#clientOptions);
    this.#recorders.push(recorder);
    const recording = new Recording(recorder.stdout);
    await recording.catchUp(0.1);
    return recording;
  }

  /** Plays a WAV file's bytes into a sink. The promise's `stop` cuts it short. */
  say(bytes, sink = 'mic') {
    const file = path.join(this.#folder, `said-${this.#recorders.length}.wav`);
    fs.writeFileSync(file, bytes);
    const player = spawn('paplay', ['-d', sink, '--latency-msec=100', file], this.#clientOptions);
    this.#recorders.push(player);
    return Object.assign(once(player, 'exit'), { stop: () => player.kill('SIGKILL') });
  }

  pactl(...args) {
    return execFileSync('pactl', args, this.#clientOptions).toString();
  }

  /** How many streams are open on the speaker. */
  countPlayers() {
    const list = execFileSync('pactl', ['list', 'short', 'sink-inputs'], this.#clientOptions);
    return list.toString().split('\n').filter(Boolean).length;
  }

  freeze() {
    process.kill(this.#pid, 'SIGSTOP');
  }

  thaw() {
    process.kill(this.#pid, 'SIGCONT');
  }

  async kill() {
    for (const recorder of this.#recorders.splice(0)) recorder.kill('SIGKILL');
    if (this.#rig.kill()) await once(this.#rig, 'exit');
  }

  async dispose() {
    await this.kill();
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }
}

/** A sound server that ends with test `t`. Give its `env` to the bridge. */
export function startSound(t) {
  const server = new SoundServer();
  t.after(() => server.dispose());
  return server.start();
}
