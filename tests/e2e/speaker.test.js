// Real PortAudio into a virtual speaker. A busy machine can starve any player, so these tests ask
// for a deep buffer; exact timing is in the unit tests and in bench/sync.js.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { startBridge } from './support/bridge.js';
import { DEEP_LATENCY_MS, DEFAULT_DEVICE, NO_SOUND, RATE, startSound, tone, wav } from './support/sound.js';
import { until } from './support/wait.js';
import { notOnWindows } from './support/wine.js';

const onAlsa = notOnWindows('it has no ALSA');
const speakerSettings = (extra = '') => `[speaker]\nlatency_ms = ${DEEP_LATENCY_MS}\n${extra}\n`;

async function setUp(t, extra) {
  const sound = await startSound(t);
  const settings = speakerSettings(extra);
  return { sound, bridge: await startBridge(t, { env: sound.deepEnv, settings }) };
}

function speak(bridge, id, seconds, { level, ...fields } = {}) {
  const rate = 24000;
  const path = bridge.write(`${id}.wav`, wav(tone(seconds, { level, rate }), { rate }));
  return bridge.ok('speak', { path, utterance_id: id, ...fields });
}

const reach = (bridge, id, phase) => bridge.client.untilEvent({ utterance_id: id, phase });
const speaker = async (bridge) => (await bridge.ok('status')).speaker;
const seconds = ({ start, end }) => (end - start) / RATE;

async function speakToEnd(bridge, id, length, fields) {
  await speak(bridge, id, length, fields);
  await reach(bridge, id, 'finished');
}

function untilSpeaker(bridge, link) {
  return until(`the speaker to be ${link}`, async () => {
    const status = await speaker(bridge);
    return status.link === link && status;
  });
}

async function assertPlays(bridge, sound, id) {
  const recording = await sound.record();
  await speakToEnd(bridge, id, 0.3);
  await recording.catchUp();
  assert.ok(recording.bursts().length > 0, 'nothing was heard');
  assert.equal((await speaker(bridge)).link, 'connected');
}

/** The largest change between neighbouring samples. The test tone's own is 0.013. */
function steepest(samples) {
  const steps = samples.map((value, i) => Math.abs(value - (samples[i - 1] ?? 0)));
  return steps.reduce((a, b) => Math.max(a, b));
}

describe('the speaker', { concurrency: 2 }, () => {
  test('plays queued lines with no gap or click, and is closed when idle', async (t) => {
    const { sound, bridge } = await setUp(t);
    const recording = await sound.record();
    assert.equal(sound.countPlayers(), 0);
    const lengths = [1.5013, 0.4013, 0.6013];
    for (const [i, length] of lengths.entries()) {
      // Each is written over the last, as simple TTS scripts do.
      const path = bridge.write('line.wav', wav(tone(length, { rate: 22050 }), { rate: 22050 }));
      await bridge.ok('speak', { path, utterance_id: `u${i}` });
    }
    await reach(bridge, 'u2', 'finished');
    await recording.catchUp();
    const bursts = recording.bursts();
    assert.equal(bursts.length, 1, JSON.stringify(bursts));
    assert.ok(Math.abs(seconds(bursts[0]) - 2.51) < 0.015, `${seconds(bursts[0])} s`);
    assert.ok(steepest(recording.samples) < 0.03);
    assert.deepEqual(bridge.client.phases('u1'), ['queued', 'started', 'finished']);
    await untilSpeaker(bridge, 'idle');
    await until('the stream to close', () => sound.countPlayers() === 0);
    await assertPlays(bridge, sound, 'later');
    assert.doesNotMatch(bridge.log, /ALSA|jack|Expression/i);
  });

  test('lets a line cut in, keeps the queue whole, and fades on stop', async (t) => {
    const { sound, bridge } = await setUp(t);
    const recording = await sound.record();
    await speak(bridge, 'long', 20, { level: 0.5 });
    await speak(bridge, 'waiting', 0.5, { level: 0.1 });
    await speak(bridge, 'mimed', 0.3, { play: false });
    await speak(bridge, 'last', 20, { level: 0.5 });
    await reach(bridge, 'long', 'started');
    await recording.catchUp(0.1);
    await speak(bridge, 'urgent', 0.5, { level: 0.25, interrupt: true });
    await reach(bridge, 'last', 'started');
    await recording.catchUp(0.2);
    await bridge.ok('stop');
    await recording.catchUp(1.5);
    const { samples } = recording;
    const peaks = [];
    for (let i = 0; i < samples.length; i += RATE / 100) {
      peaks.push(Math.round(Math.max(...samples.subarray(i, i + RATE / 100)) * 20) / 20);
    }
    for (const level of [0.25, 0.1]) {
      const count = peaks.filter((peak) => peak === level).length;
      assert.ok(count >= 48 && count <= 54, `${count * 10} ms at ${level}`);
    }
    const held = peaks.filter((peak, i) => peak && peak === peaks[i + 1] && peak === peaks[i + 2]);
    const order = held.filter((peak, i) => peak !== held[i - 1]);
    assert.deepEqual(order, [0.5, 0.25, 0.1, 0.5]);
    assert.deepEqual(new Set(peaks.slice(-20)), new Set([0]));
    assert.ok(steepest(samples) < 0.03);
  });

  test('mimes the rest when the sound server dies, and plays again once it is back', async (t) => {
    const { sound, bridge } = await setUp(t);
    await speak(bridge, 'cut', 3);
    await speak(bridge, 'next', 0.2);
    await reach(bridge, 'cut', 'started');
    await sound.kill();
    assert.match((await untilSpeaker(bridge, 'failed')).detail, /plug.*mimed/);
    await reach(bridge, 'next', 'finished');
    assert.deepEqual(bridge.client.phases('cut'), ['queued', 'started', 'finished']);
    await sound.start();
    await assertPlays(bridge, sound, 'back');
  });

  test('is not waited for while frozen, and recovers', async (t) => {
    const { sound, bridge } = await setUp(t);
    await speak(bridge, 'cut', 2);
    await reach(bridge, 'cut', 'started');
    sound.freeze();
    assert.match((await untilSpeaker(bridge, 'failed')).detail, /has stopped/);
    await speakToEnd(bridge, 'mimed', 0.2);
    assert.match((await speaker(bridge)).detail, /not answering/);
    sound.thaw();
    await until('the old stream to close', () => sound.countPlayers() === 0);
    await speakToEnd(bridge, 'thawing', 0.5);
    await assertPlays(bridge, sound, 'back');
    await speak(bridge, 'unfinished', 20);
    await reach(bridge, 'unfinished', 'started');
    sound.freeze();
    await bridge.stop();
  });

  test('lists the devices when the named one is missing, and follows the settings', async (t) => {
    const { sound, bridge } = await setUp(t, 'device = "Headphones"');
    await speakToEnd(bridge, 'mimed', 0.2);
    assert.match((await speaker(bridge)).detail, new RegExp(`"Headphones".*\\[speaker\\].*"${DEFAULT_DEVICE}"`));
    bridge.writeSettings(speakerSettings(`device = "${DEFAULT_DEVICE.slice(2, 6).toUpperCase()}"`));
    await bridge.ok('reload');
    await assertPlays(bridge, sound, 'played');
    bridge.writeSettings(speakerSettings('enabled = false'));
    await bridge.ok('reload');
    await speakToEnd(bridge, 'off', 0.2);
    assert.match((await speaker(bridge)).detail, /turned off/);
    await until('the stream to close', () => sound.countPlayers() === 0);
  });

  test('plays on after the bridge itself was held up', async (t) => {
    const { sound, bridge } = await setUp(t);
    const recording = await sound.record();
    await speak(bridge, 'held', 2);
    await reach(bridge, 'held', 'started');
    bridge.process.kill('SIGSTOP');
    await recording.catchUp(1.2);
    bridge.process.kill('SIGCONT');
    await assertPlays(bridge, sound, 'after');
    assert.doesNotMatch(bridge.log, /speaker:/);
  });

  test('mimes rather than follow a device that keeps no time', onAlsa, async (t) => {
    const bridge = await startBridge(t);
    fs.writeFileSync(bridge.env.ALSA_CONFIG_PATH, 'pcm.default { type null }');
    await speak(bridge, 'rushed', 20);
    assert.match((await untilSpeaker(bridge, 'failed')).detail, /does not keep time/);
    await reach(bridge, 'rushed', 'started');
    assert.ok((await bridge.ok('stop')).played_ms < 15000);
  });

  test('plays once a file that ALSA includes is repaired', onAlsa, async (t) => {
    const sound = await startSound(t);
    const working = fs.readFileSync(sound.env.ALSA_CONFIG_PATH);
    const bridge = await startBridge(t, { env: sound.deepEnv, settings: speakerSettings() });
    fs.writeFileSync(sound.env.ALSA_CONFIG_PATH, `<${bridge.write('asoundrc', '')}>\n`);
    await speakToEnd(bridge, 'mimed', 0.2);
    assert.match((await speaker(bridge)).detail, /ALSA's configuration/);
    bridge.write('asoundrc', working);
    await assertPlays(bridge, sound, 'heard');
  });

  for (const [name, configuration] of Object.entries({
    'no sound card': 'pcm.default { type hw; card 31 }',
    'an empty ALSA configuration': '',
    'an ALSA configuration with no default': 'pcm.other { type null }',
    'a broken ALSA configuration': 'pcm.default {{',
  })) {
    test(`mimes with ${name}, and says so once`, name.includes('ALSA') ? onAlsa : {}, async (t) => {
      const bridge = await startBridge(t);
      fs.writeFileSync(bridge.env.ALSA_CONFIG_PATH, configuration);
      await speak(bridge, 'first', 0.2);
      await speakToEnd(bridge, 'second', 0.2);
      const { link, detail } = await speaker(bridge);
      assert.equal(link, 'failed');
      assert.match(detail, new RegExp(`${NO_SOUND}.*mimed`));
      await bridge.stop();
      assert.equal(bridge.log.match(new RegExp(NO_SOUND, 'g')).length, 1);
      assert.doesNotMatch(bridge.log, /ALSA lib|jack|Expression/i);
    });
  }
});
