// From a word's first sound reaching PortAudio's callback, to an open mouth reaching VTube Studio;
// and what hearing and speaking cost.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { ROOT } from '../tests/e2e/support/bridge.js';
import { RATE, startSound, wav } from '../tests/e2e/support/sound.js';
import { sleep, until } from '../tests/e2e/support/wait.js';
import { createBridge, startSimulator } from './support/bridge.js';
import { coreShare } from './support/cost.js';
import { median } from './support/programs.js';
import { synthesise, talk } from './support/speech.js';
import { requestsIn, startTap } from './support/tap.js';

/** @typedef {import('./main.js').Scope} Scope */
/** @typedef {Awaited<ReturnType<typeof startSound>>} Sound */

const TARGET_MS = 50 + 1000 / 60;
/** Each starts with a vowel, as the lips are rightly shut for an M or a B. */
const WORDS = ['are', 'oh', 'eat', 'ooze', 'air', 'up', 'I', 'all'];
const VOICES = ['en-us', 'en-us+f3', 'en-gb+m3'];
/** Longer than `hold_ms`, so that each word has to open the gate. */
const PAUSE_MS = 480;
const ABSENT = 'device = "absent"\n[life]\nenabled = false\n';
const [ROOM_NOISE, AUDIBLE] = [0.001, 0.01];
/** As in sync.js. The usual model doubles it, so this is a tenth open. */
const OPEN = 0.05;

/** The pauses differ, so that the words drift across the callbacks and the frames. */
function wordsInRoom() {
  const words = VOICES.flatMap((voice) => WORDS.map((word) => synthesise(word, voice)));
  const pause = (/** @type {number} */ ms) => Array(Math.round((ms * RATE) / 1000)).fill(0);
  const trim = (/** @type {number[]} */ word) => word.slice(0, word.findLastIndex((x) => Math.abs(x) > AUDIBLE));
  const samples = pause(1000).concat(...words.flatMap((word, i) => [trim(word), pause(PAUSE_MS + i * 1.7)]));
  let seed = 1;
  const noise = () => ((seed = (seed * 48271) % 2147483647) / 2147483647) * 2 - 1;
  return wav(samples.map((sample) => sample / 2 + noise() * ROOM_NOISE));
}

function compileCallbackClock() {
  const library = `${ROOT}build/bench-callback-clock.so`;
  execFileSync('cc', ['-O2', '-D_GNU_SOURCE', '-shared', '-fPIC', `${ROOT}bench/support/callback-clock.c`, '-o', library]);
  return library;
}

/** @param {Scope} scope @param {number} port @param {object} env */
async function startListener(scope, port, env, { engine = 'vowels', link = 'connected', more = '' } = {}) {
  const bridge = await createBridge(scope, port, `[microphone]\n${more}`);
  const settings = fs.readFileSync(bridge.settingsPath, 'utf8');
  bridge.writeSettings(settings.replace('[lipsync]', `[lipsync]\nengine = "${engine}"`));
  Object.assign(bridge.env, env);
  await bridge.start();
  await bridge.untilLink('vtube_studio');
  await until('the microphone', async () => (await bridge.ok('status')).microphone.link === link);
  return bridge;
}

/** When the callbacks began that first held sound after a pause. @param {Buffer} log of callback-clock.c */
function onsetsIn(log) {
  const times = [];
  for (let at = 0; at < log.length; at += 16) {
    if (log.readBigInt64LE(at + 8) > AUDIBLE * 1e6) times.push(Number(log.readBigInt64LE(at)) / 1000);
  }
  return times.filter((time, i) => i === 0 || time - times[i - 1] > PAUSE_MS * 0.8);
}

/** @param {Scope} scope @param {Sound} sound @param {string} engine @param {Buffer} words */
async function measureLag(scope, sound, engine, words) {
  const tap = await startTap(scope, (await startSimulator(scope)).port);
  const bridge = await startListener(scope, tap.port, { ...sound.env, LD_AUDIT: compileCallbackClock() }, { engine });
  await sound.say(words);
  await bridge.stop();
  const onsets = onsetsIn(fs.readFileSync(bridge.path('callbacks')));
  assert.equal(onsets.length, WORDS.length * VOICES.length);
  const isOpen = ({ id, value }) => id === 'MouthOpen' && value > OPEN;
  const opened = requestsIn(await tap.pieces).filter(({ data }) => data?.parameterValues?.some(isOpen));
  const lags = onsets.map((onset) => (opened.find(({ arrived }) => arrived > onset)?.arrived ?? Infinity) - onset);
  const worst = Math.max(...lags);
  return {
    name: `Sound in the callback to an open mouth, \`${engine}\``,
    measured: `median ${median(lags).toFixed(0)} ms, worst of ${lags.length} ${worst.toFixed(0)} ms`,
    target: `${TARGET_MS.toFixed(1)} ms`,
    isMet: worst <= TARGET_MS,
  };
}

/** @param {Scope} scope @param {Sound} sound */
async function measureProcessor(scope, sound) {
  const { port } = await startSimulator(scope);
  const speech = wav(talk().slice(0, 4 * RATE));
  const rows = [];
  const report = async (name, bridge, action) => {
    const share = await coreShare(bridge.process.pid, action);
    rows.push({ name: `CPU of the whole bridge, ${name}`, measured: `${share.toFixed(1)}%` });
  };

  const listener = await startListener(scope, port, sound.env);
  await report('hearing talk', listener, () => sound.say(speech));
  await listener.stop();

  const seeker = await startListener(scope, port, sound.env, { link: 'failed', more: ABSENT });
  await sleep(3500);
  await report('with life off, looking for an absent microphone', seeker, () => sleep(6000));
  await seeker.stop();

  const speaker = await createBridge(scope, port);
  Object.assign(speaker.env, sound.env);
  await (await speaker.start()).untilLink('vtube_studio');
  const speak = async () => {
    const { utterance_id } = await speaker.ok('speak', { path: speaker.write('line.wav', speech), text: 'Hello!' });
    await speaker.client.untilEvent({ utterance_id, phase: 'finished' });
  };
  await speaker.ok('speak', { audio: wav([0]).toString('base64') });
  await speaker.client.untilEvent({ phase: 'finished' });
  await report('speaking a line', speaker, speak);
  return rows;
}

/** @param {Scope} scope */
export async function measure(scope) {
  const sound = await startSound(scope);
  const words = wordsInRoom();
  return [
    await measureLag(scope, sound, 'vowels', words),
    await measureLag(scope, sound, 'rms', words),
    ...(await measureProcessor(scope, sound)),
  ];
}
