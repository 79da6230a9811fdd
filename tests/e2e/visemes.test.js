// Vowels and closures, as Live2D outputs. Exact timing is in the unit tests.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { startBridge } from './support/bridge.js';
import { tone, wav } from './support/sound.js';
import { MODELS } from './support/vts/models.js';
import { NO_LIFE, column, connected, hum, untilFace } from './support/vts/scene.js';
import { until } from './support/wait.js';

const VOWELS = [...'AIUEO'];
const LONG = 60000;
const sound = (seconds, level = 0.5) => tone(seconds, { level, rate: 8000 });
const file = (...sounds) => wav(Float32Array.from(sounds.flatMap((part) => [...part])), { rate: 8000 });
const isNear = (value, wanted) => Math.abs(value - wanted) < 0.04;

async function say(bridge, id, ...pieces) {
  for (const piece of pieces) await bridge.ok('segment', { utterance_id: id, ...piece });
  await bridge.ok('playback', { utterance_id: id, state: 'playing', played_ms: 0 });
}

const sustain = (bridge, id, shape) => say(bridge, id, { visemes: [[0, shape], [LONG, 'sil']] });

describe('visemes', { concurrency: 3 }, () => {
  test('a vowel-rigged model shows each vowel alone, and loudness still moves it', async (t) => {
    // Frames are taken as they arrive, as the bridge waits only so long for the last to be answered.
    const { vts, bridge } = await connected(t, { settings: NO_LIFE, model: MODELS.vowels, latency: [0, 0] });
    for (const vowel of VOWELS) {
      await sustain(bridge, vowel, vowel);
      const face = await untilFace(vts, vowel, (outputs) => outputs[`Param${vowel}`] > 0.99);
      assert.deepEqual(VOWELS.filter((other) => face[`Param${other}`] > 0), [vowel]);
      assert.equal(face.ParamMouthOpenY, 0);
    }
    await hum(bridge, 30);
    const face = await untilFace(vts, 'an open mouth', (outputs) => outputs.ParamMouthOpenY > 0.9);
    assert.ok(VOWELS.every((vowel) => face[`Param${vowel}`] === 0));

    await sustain(bridge, 'last', 'o');
    await untilFace(vts, 'O', (outputs) => outputs.ParamO > 0.99);
    await bridge.stop();
    await until('the connection to end', () => vts.sessions.size === 0);
    const { values } = vts.frames.at(-1);
    assert.deepEqual([values.VoiceO, values.VoiceSilence, values.MouthSmile], [0, 1, 0.5]);
  });

  test('an ordinary model opens, spreads and rounds, and keeps its smile', async (t) => {
    const { vts, bridge } = await connected(t, { settings: NO_LIFE });
    const shows = (what, open, form) =>
      untilFace(vts, what, (face) => isNear(face.ParamMouthOpenY, open) && form(face.ParamMouthForm));
    await sustain(bridge, 'a', 'a');
    await shows('A', 1, (form) => isNear(form, 0));
    await sustain(bridge, 'i', 'i');
    await shows('I', 0.5, (form) => form > 0.5);
    await sustain(bridge, 'u', 'u');
    await shows('U', 0.45, (form) => form < -0.5);
    await bridge.ok('show', { mood: 'happy' });
    await shows('a smiling U', 0.45, (form) => form > 0.35);
  });

  test('they shape an envelope or audio, from the start of each piece', async (t) => {
    const { vts, bridge } = await connected(t, { settings: NO_LIFE, model: MODELS.vowels });
    const audio = file(sound(5), sound(15, 0.125)).toString('base64');
    await say(
      bridge,
      'line',
      { audio, visemes: [[0, 'closed'], [4000, 'a'], [12000, 'e']] },
      { envelope: Array(20).fill(0.25), fps: 1, visemes: [[0, 'i'], [10000, 'o']] },
      { envelope: Array(10).fill(1), fps: 1 },
    );
    const closed = await untilFace(vts, 'a frame', () => true);
    assert.ok([...VOWELS, 'MouthOpenY'].every((name) => closed[`Param${name}`] === 0));
    for (const [ms, output, value] of [
      [6000, 'ParamA', 0.5],
      [13000, 'ParamE', 0.5],
      [21000, 'ParamI', 0.5],
      [31000, 'ParamO', 0.5],
      [41000, 'ParamMouthOpenY', 1],
    ]) {
      await bridge.ok('playback', { utterance_id: 'line', state: 'playing', played_ms: ms });
      await untilFace(vts, output, (face) => isNear(face[output], value));
    }
  });

  test('alone, they last until the final silence', async (t) => {
    const bridge = await startBridge(t);
    await bridge.ok('segment', { utterance_id: 'a', visemes: [[0, 'a'], [120, 'sil']] });
    await bridge.ok('segment', { utterance_id: 'a', visemes: [[0, 'u'], [50, 'a'], [50, 'o']] });
    await bridge.ok('close', { utterance_id: 'a' });
    assert.equal((await bridge.client.untilEvent({ phase: 'finished' })).played_ms, 320);
  });

  test('they shape a file, and the last holds to its end', async (t) => {
    const { vts, bridge } = await connected(t, { settings: NO_LIFE, model: MODELS.vowels });
    const path = bridge.write('line.wav', file(sound(30)));
    await bridge.ok('speak', { path, play: false, visemes: [[0, 'u']] });
    await until('a second of U', () => column(vts.frames, 'ParamU').filter((u) => u > 0.9).length > 60);
  });

  test('a bad list is refused by its entry, and queues nothing', async (t) => {
    const bridge = await startBridge(t);
    const path = bridge.write('line.wav', file(sound(1)));
    for (const [visemes, code, message] of [
      ['a', 'bad_field', /must be a list/],
      [[0, 'a'], 'bad_field', /visemes\[0\] must be .*\[120, "a"\]/],
      [[['a', 0]], 'bad_field', /visemes\[0\] must be/],
      [[[-1, 'a']], 'bad_field', /visemes\[0\] must be/],
      [[[0, 'a', 80]], 'bad_field', /visemes\[0\] must be/],
      [[[0, 'a'], [9, 'aa']], 'bad_field', /visemes\[1\] has the shape "aa"; use a, i/],
      [[[90, 'a'], [80, 'i']], 'bad_field', /visemes\[1\] is earlier/],
      [[[1e300, 'a']], 'too_large', /30 minutes/],
    ]) {
      for (const [type, fields] of [['segment', {}], ['speak', { path }]]) {
        const { error } = await bridge.request(type, { utterance_id: 'a', visemes, ...fields });
        assert.equal(error?.code, code);
        assert.match(error.message, message);
      }
    }
    assert.deepEqual(bridge.client.phases('a'), []);
  });
});

test('closures of 10 ms reach a model at 30 fps', async (t) => {
  const { vts, bridge } = await connected(t, { settings: `fps = 30\n${NO_LIFE}` });
  const envelope = Array.from({ length: 245 }, (_, i) => (i % 29 === 20 ? 0 : 1));
  // A stalled machine skips frames, so one clean take is enough. Plain sampling would catch each
  // closure one time in three, and so never give one.
  const isClean = async () => {
    const start = vts.frames.length;
    const { utterance_id } = await bridge.ok('mouth', { envelope, fps: 100 });
    await bridge.client.untilEvent({ utterance_id, phase: 'finished' });
    const frames = vts.frames.slice(start);
    const trace = column(frames, 'ParamMouthOpenY').map((open) => (open > 0.5 ? 'O' : '-')).join('');
    t.diagnostic(trace);
    return trace.match(/O-+(?=O)/g)?.length === 8;
  };
  await until('a clean take', isClean, { timeout: 40000 });
});
