// The bridge's CPU time and peak memory, from its launch, for a job and for one ten times the size.
// The larger is near the stated limit, where there is one.
import assert from 'node:assert/strict';
import { Bridge } from '../tests/e2e/support/bridge.js';
import { pcm, tone, wav } from '../tests/e2e/support/sound.js';
import { until } from '../tests/e2e/support/wait.js';
import { onOneCore, peakMb, processorMs } from './support/cost.js';
import { longTalker } from './support/speech.js';

/** The `vowels` engine's fixed cost for each frame would hide the growth of all else. */
const SETTINGS = '[caption]\nbackend = "silent"\n[lipsync]\nengine = "rms"\n';
/** Of a job that is too quick to show beside the launch. */
const REPEATS = 10;

/** @template T @param {number} length @param {(index: number) => T} make */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @param {Bridge['client']} client @param {number} count */
const changeMoods = (client, count) => Promise.all(times(count, (i) => client.ok('show', { mood: i % 2 ? 'sad' : 'happy' })));

/** @param {Bridge} bridge @param {string} start */
function untilCaption(bridge, start) {
  const isShown = async () => (await bridge.ok('status')).adapters.caption.rows?.[0]?.startsWith(start);
  return until('the caption', isShown);
}

/** Each follows the answer to the last, so that the outputs see every one. @param {Bridge} bridge */
async function sendPieces(bridge, count, fields) {
  const utterance_id = 'long';
  await bridge.ok('playback', { utterance_id, state: 'playing', played_ms: 0 });
  for (let i = 0; i < count; i++) await bridge.ok('segment', { utterance_id, ...fields(i) });
  await bridge.client.untilEvent({ utterance_id, phase: 'started' });
  await bridge.ok('close', { utterance_id });
}

/** @returns {[name: string, larger: number, job: (bridge: Bridge, size: number) => Promise<unknown>][]} */
function jobs() {
  const longTalk = longTalker();
  const frame = pcm(tone(0.02, { rate: 16000 })).toString('base64');
  const line = wav(tone(5, { rate: 8000 })).toString('base64');
  return [
    ['minutes of envelope', 30, async (bridge, minutes) => {
      const envelope = times(minutes * 6000, (i) => (i % 10) / 10);
      for (let i = 0; i < 3; i++) await bridge.ok('mouth', { envelope, fps: 100 });
    }],
    ['minutes of MP3', 30, (bridge, minutes) => {
      return bridge.ok('segment', { utterance_id: 'long', audio: longTalk(minutes).toString('base64') });
    }],
    ['bytes of caption', 65000, async (bridge, size) => {
      for (let i = 0; i < REPEATS; i++) {
        await bridge.ok('caption', { text: `${i}`.padEnd(size, ' word') });
        await untilCaption(bridge, `${i}`);
      }
    }],
    ['tags in a line', 7000, async (bridge, count) => {
      const text = times(count, (i) => (i % 2 ? '[sad] a ' : '[happy] b ')).join('');
      for (let i = 0; i < REPEATS; i++) {
        const { utterance_id } = await bridge.ok('mouth', { envelope: [1], text });
        await bridge.client.untilEvent({ utterance_id, phase: 'finished' });
      }
    }],
    ['pieces with text', 13000, async (bridge, count) => {
      await sendPieces(bridge, count, (i) => ({ envelope: [0.2, 0.9, 0.4], text: i % 3 ? 'word ' : 'an ' }));
      await untilCaption(bridge, '');
    }],
    ['pieces of sound', 15000, (bridge, count) => {
      return sendPieces(bridge, count, () => ({ audio: frame, format: 's16le:16000:1' }));
    }],
    ['queued lines', 250, async (bridge, count) => {
      for (let i = 0; i < count; i++) await bridge.ok('speak', { audio: line, play: false, text: 'A line.' });
      assert.ok((await bridge.ok('status')).queued >= count - 2);
      await bridge.ok('stop');
    }],
    ['clients that all send', 120, async (bridge, count) => {
      const clients = await Promise.all(times(count, () => bridge.connect()));
      await Promise.all(clients.map((client) => changeMoods(client, 200)));
    }],
    ['subscribers', 120, async (bridge, count) => {
      const clients = await Promise.all(times(count, () => bridge.connect()));
      await Promise.all(clients.map((client) => client.ok('subscribe')));
      await changeMoods(bridge.client, 2000);
      await until('every event', () => clients.every(({ events }) => events.length >= 2000));
    }],
  ];
}

/** @param {import('./main.js').Scope} scope @param {(bridge: Bridge) => Promise<unknown>} job */
async function costOf(scope, job) {
  const bridge = await (await Bridge.create(scope, { settings: SETTINGS })).start();
  await job(bridge);
  const cost = { ms: processorMs(bridge.process.pid), mb: peakMb(bridge.process.pid) };
  await bridge.stop();
  return cost;
}

/**
 * Noise only ever adds, so the lesser of two runs. The system would move only a long job to a core
 * apart from its client, where each message costs twice as much.
 * @type {typeof costOf}
 */
async function leastCostOf(scope, job) {
  const [first, second] = await onOneCore(async () => [await costOf(scope, job), await costOf(scope, job)]);
  return first.ms < second.ms ? first : second;
}

/** @param {number} from @param {number} to @param {string} unit */
const growth = (from, to, unit) => `${from.toFixed(0)} to ${to.toFixed(0)} ${unit} (×${(to / from).toFixed(1)})`;

/** @param {import('./main.js').Scope} scope */
export async function measure(scope) {
  const rows = [];
  for (const [name, size, job] of jobs()) {
    const small = await leastCostOf(scope, (bridge) => job(bridge, size / 10));
    const large = await leastCostOf(scope, (bridge) => job(bridge, size));
    rows.push({
      name: `From ${size / 10} to ${size} ${name}`,
      measured: `${growth(small.ms, large.ms, 'ms')}, ${growth(small.mb, large.mb, 'MB')}`,
      target: '×10',
      isMet: large.ms <= 10 * small.ms && large.mb <= 10 * small.mb,
    });
  }
  return rows;
}
