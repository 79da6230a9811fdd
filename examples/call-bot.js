// A bot that plays a line into a voice call itself, and keeps the avatar's mouth in step with it.
//
//     node examples/call-bot.js SOUND.raw "The words" [PORT]
//
// The sound is what Discord takes: 48 kHz stereo s16le. Replace `sendToCall` with your voice library.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import net from 'node:net';
import readline from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const FORMAT = 's16le:48000:2';
const BYTES_PER_MS = 192;
const FRAME_MS = 20;
const PIECE_MS = 500;
const REPORT_MS = 240;

/**
 * @param {Buffer} sound
 * @param {number} ms
 * @returns {Generator<[number, Buffer]>} each part of that length, with its offset
 */
function* split(sound, ms) {
  for (let at = 0; at * BYTES_PER_MS < sound.length; at += ms) {
    yield [at, sound.subarray(at * BYTES_PER_MS, (at + ms) * BYTES_PER_MS)];
  }
}

/**
 * Stands in for the call: takes as long as the frame lasts.
 * @param {Buffer} frame
 * @param {number} due when it starts, on the clock of `performance.now`
 */
function sendToCall(frame, due) {
  return sleep(Math.max(0, due + frame.length / BYTES_PER_MS - performance.now()));
}

/**
 * @param {net.Socket} bridge
 * @param {Buffer} sound
 * @param {string} text
 */
async function say(bridge, sound, text) {
  const id = randomUUID();
  /** @type {(type: string, fields?: object) => void} */
  const send = (type, fields) => {
    bridge.write(`${JSON.stringify({ type, utterance_id: id, ...fields })}\n`);
  };

  // A message with no `id` is answered only if it fails.
  let isInterrupted = false;
  readline.createInterface({ input: bridge }).on('line', (line) => {
    const message = JSON.parse(line);
    if (message.error) console.error(message.error.message);
    isInterrupted ||= message.utterance_id === id && message.phase === 'interrupted';
  });
  bridge.write('{"type":"subscribe"}\n');

  for (const [at, piece] of split(sound, PIECE_MS)) {
    send('segment', { audio: piece.toString('base64'), format: FORMAT, text: at ? null : text });
  }
  send('close');

  const start = performance.now();
  for (const [at, frame] of split(sound, FRAME_MS)) {
    if (isInterrupted) return 'interrupted';
    if (at % REPORT_MS === 0) send('playback', { state: 'playing', played_ms: at });
    await sendToCall(frame, start + at);
  }
  send('playback', { state: 'done' });
  return 'done';
}

const [file, text = '', port = '4477'] = process.argv.slice(2);
if (!file) {
  console.error('usage: node call-bot.js SOUND.raw "The words" [PORT]');
  process.exit(2);
}
const sound = await readFile(file);
const bridge = net.connect(Number(port), '127.0.0.1').setNoDelay(true);
await once(bridge, 'connect').catch(() => {
  console.error(`no bridge is running on port ${port}; start one with \`avatar-bridge run\``);
  process.exit(1);
});
console.log(await say(bridge, sound, text));
bridge.end();
