// Lines in pieces, as VTube Studio shows them. Exact timing is in the unit tests.
import assert from 'node:assert/strict';
import test from 'node:test';
import { startBridge } from './support/bridge.js';
import { DEEP_LATENCY_MS, RATE, pcm, startSound, tone, wav } from './support/sound.js';
import { NO_LIFE, connected, nextFrames, untilFace } from './support/vts/scene.js';
import { sleep } from './support/wait.js';

const FORMAT = 's16le:8000:1';
const held = (seconds, level) => ({ envelope: Array(seconds).fill(level), fps: 1 });
const sound = (seconds, level) => tone(seconds, { level, rate: 8000 });
const raw = (seconds, level) => ({
  audio: pcm(sound(seconds, level)).toString('base64'),
  format: FORMAT,
});
const untilMouth = (vts, low, high) =>
  untilFace(vts, `a mouth from ${low} to ${high}`, ({ ParamMouthOpenY: open }) => {
    return open >= low && open <= high;
  });

/** The messages of one line. */
function lineOn(bridge, id) {
  const request = (type, fields) => bridge.request(type, { utterance_id: id, ...fields });
  const ok = (type, fields) => bridge.ok(type, { utterance_id: id, ...fields });
  return {
    add: (fields) => ok('segment', fields),
    refusal: async (fields) => (await request('segment', fields)).error?.code,
    close: () => ok('close'),
    report: (state, ms) => ok('playback', { state, played_ms: ms }),
    until: (phase) => bridge.client.untilEvent({ utterance_id: id, phase }),
    phases: () => bridge.client.phases(id),
  };
}

test('reports start the mouth, move it and end it', async (t) => {
  const { vts, bridge } = await connected(t, { settings: NO_LIFE });
  const line = lineOn(bridge, 'a');
  await line.add({ ...held(100, 1), text: 'one ' });
  await line.add({ ...held(100, 0), text: 'two ' });
  await line.add({ ...held(100, 1), text: 'three', offset_ms: 300000 });
  await sleep(400);
  assert.equal((await bridge.ok('status')).state, 'idle');
  for (const [ms, low, high] of [[0, 0.9, 1], [100000, 0, 0.01], [300000, 0.9, 1]]) {
    await line.report('playing', ms);
    await untilMouth(vts, low, high);
  }
  await line.report('stopped', 300500);
  const { played_ms: played, heard } = await line.until('interrupted');
  assert.deepEqual([played, heard], [300500, 'one two']);
  await line.report('playing', 300600);
  await lineOn(bridge, 'stray').report('playing', 0);
  assert.equal((await bridge.ok('status')).state, 'idle');
  assert.deepEqual(line.phases(), ['queued', 'started', 'interrupted']);
});

test('audio pieces share one scale, and may follow their report', async (t) => {
  const { vts, bridge } = await connected(t, { settings: `[lipsync]\nengine = "rms"` });
  const line = lineOn(bridge, 'a');
  await line.report('playing', 0);
  await line.add(raw(20, 0.8));
  await line.add({ audio: wav(sound(20, 0.15), { rate: 8000 }).toString('base64') });
  await line.report('playing', 0);
  await untilMouth(vts, 0.8, 1);
  await line.report('playing', 20500);
  await untilMouth(vts, 0.02, 0.7);
  for (const { outputs } of await nextFrames(vts, 10)) assert.ok(outputs.ParamMouthOpenY < 0.7);
  await line.report('done');
  assert.equal((await line.until('finished')).played_ms, 40000);
});

test('closed lines with no report are mimed in turn', async (t) => {
  const bridge = await startBridge(t);
  const lines = ['a', 'b'].map((id) => lineOn(bridge, id));
  for (const line of lines) await line.add(raw(0.2, 0.5));
  for (const line of lines.toReversed()) await line.close();
  await lines[1].until('finished');
  const order = bridge.client.events.filter(({ phase }) => phase && phase !== 'queued');
  assert.deepEqual(
    order.map((event) => `${event.utterance_id} ${event.phase}`),
    ['a started', 'a finished', 'b started', 'b finished'],
  );
});

test('a first report takes over, and the avatar rests when the bot dies', async (t) => {
  const bridge = await startBridge(t);
  await bridge.ok('mouth', { utterance_id: 'before', ...held(600, 1) });
  const bot = await bridge.connect();
  await bot.ok('segment', { utterance_id: 'a', ...raw(0.2, 0.5) });
  await bot.ok('playback', { utterance_id: 'a', state: 'playing', played_ms: 0 });
  bot.close();
  await lineOn(bridge, 'before').until('interrupted');
  await lineOn(bridge, 'a').until('finished');
  assert.equal((await bridge.ok('status')).state, 'idle');
});

test('the bridge plays pieces with no gap', async (t) => {
  const server = await startSound(t);
  const settings = `[speaker]\nlatency_ms = ${DEEP_LATENCY_MS}`;
  const bridge = await startBridge(t, { env: server.deepEnv, settings });
  const recording = await server.record();
  const line = lineOn(bridge, 'a');
  const bytes = pcm(sound(2, 0.5));
  const cuts = [0, 24001, 24002, 27777, bytes.length];
  const pieces = cuts.slice(1).map((end, i) => bytes.subarray(cuts[i], end).toString('base64'));
  // It waits behind another until every piece is in, as a late piece does leave a gap.
  const before = lineOn(bridge, 'before');
  await before.add(held(600, 1));
  await before.report('playing', 0);
  await Promise.all([
    ...pieces.map((audio) => line.add({ audio, format: FORMAT, play: true })),
    line.close(),
  ]);
  await before.report('done');
  assert.equal((await line.until('finished')).played_ms, 2000);
  await recording.catchUp();
  const bursts = recording.bursts();
  assert.equal(bursts.length, 1, JSON.stringify(bursts));
  assert.ok(Math.abs((bursts[0].end - bursts[0].start) / RATE - 2) < 0.02);
});

test('a piece that is refused changes nothing', async (t) => {
  const bridge = await startBridge(t);
  const line = lineOn(bridge, 'a');
  const notAudio = { audio: Buffer.from('<html>not found</html>'.repeat(9)).toString('base64') };
  assert.equal(await line.refusal({}), 'bad_field');
  assert.equal(await line.refusal({ audio: '!!' }), 'bad_field');
  assert.equal(await line.refusal({ ...held(1, 1), play: true }), 'bad_field');
  assert.equal(await line.refusal({ ...raw(1, 1), format: 'loud' }), 'bad_format');
  assert.equal(await line.refusal({ ...held(1, 1), offset_ms: 1800000 }), 'too_large');
  assert.equal(await line.refusal({ ...notAudio, play: true }), 'not_audio');
  assert.deepEqual(line.phases(), []);

  await line.add(raw(1, 0.5));
  assert.equal(await line.refusal({ ...raw(1, 1), format: 'loud' }), 'bad_format');
  await line.add(raw(1, 0.5));
  await line.report('done');
  assert.equal((await line.until('finished')).played_ms, 2000);
});

test('after a stop, the rest of an open line is dropped', async (t) => {
  const bridge = await startBridge(t);
  const line = lineOn(bridge, 'a');
  await line.add({ ...raw(20, 0.5), play: true });
  await line.until('started');
  await bridge.ok('stop');
  assert.equal(await line.refusal({ ...raw(1, 0.5), play: true }), 'line_ended');
  await line.close();
  assert.deepEqual(line.phases(), ['queued', 'started', 'interrupted']);
});

test('lines that are open at exit leak nothing', async (t) => {
  const bridge = await startBridge(t);
  await lineOn(bridge, 'a').add(raw(1, 0.5));
  await lineOn(bridge, 'b').add({ ...raw(1, 0.5), play: true });
  assert.equal((await bridge.ok('status')).queued, 2);
  await bridge.stop();
});
