// The Windows program's sound, through wine's PulseAudio driver, made as strict as Windows. MME cuts
// a device's name at 31 letters, so a longer name in the status shows that WASAPI is in use.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { before, test } from 'node:test';
import { startBridge } from './support/bridge.js';
import { ffmpeg } from './support/obs.js';
import { RATE, startSound, tone, wav } from './support/sound.js';
import { sleep, until } from './support/wait.js';
import { isWine, makeWasapiStrict, registry } from './support/wine.js';

const onWindows = { skip: !isWine && 'WASAPI is part of Windows' };
const HEADSET = 'ヘッドセット-Wireless-Surround-Sound-Edition';

before(() => isWine && makeWasapiStrict());

async function startWithHeadset(t, settings) {
  const sound = await startSound(t);
  const format = ['rate=44100', 'channels=6', 'channel_map=surround-51', 'norewinds=1'];
  const name = ['sink_name=headset', `sink_properties=device.description=${HEADSET}`];
  sound.pactl('load-module', 'module-null-sink', ...name, ...format);
  return { sound, bridge: await startBridge(t, { env: sound.deepEnv, settings }) };
}

test('MP3, Vorbis, Opus and FLAC are heard on a device named in Japanese', onWindows, async (t) => {
  const { sound, bridge } = await startWithHeadset(t, '[speaker]\ndevice = "ヘッド"\nlatency_ms = 300\n');
  const original = bridge.write('line.wav', wav(tone(0.5)));
  for (const kind of ['mp3', 'ogg', 'opus', 'flac']) {
    const path = bridge.path(`声.${kind}`);
    await ffmpeg('-i', original, path);
    const recording = await sound.record('headset');
    await bridge.ok('speak', { path, utterance_id: kind });
    await bridge.client.untilEvent({ utterance_id: kind, phase: 'finished' });
    assert.equal((await bridge.ok('status')).speaker.detail, HEADSET);
    await recording.catchUp();
    const seconds = recording.bursts().reduce((sum, { start, end }) => sum + end - start, 0) / RATE;
    assert.ok(Math.abs(seconds - 0.5) < 0.03, `${kind}: ${seconds} s`);
  }
});

test('a voice is heard on a microphone of six channels', onWindows, async (t) => {
  const { sound, bridge } = await startWithHeadset(t, '[microphone]\ndevice = "ヘッド"\n');
  const microphone = async () => (await bridge.ok('status')).microphone;
  await until('the microphone', async () => (await microphone()).link === 'connected');
  assert.equal((await microphone()).detail, `Monitor of ${HEADSET}`);
  assert.equal((await microphone()).talking, false);
  sound.say(wav(tone(30, { level: 0.1, pitch: 220 })), 'headset');
  await until('the voice', async () => (await microphone()).talking);
});

const untilStatus = (bridge, part, link, detail) =>
  until(`the ${part} to be ${link}: ${detail}`, async () => {
    const status = (await bridge.ok('status'))[part];
    return status.link === link && status.detail.includes(detail);
  });

test('a microphone that Windows withholds names the setting, and is heard once it is allowed', onWindows, async (t) => {
  const { bridge } = await startWithHeadset(t, '');
  bridge.write('forbidden', '');
  bridge.writeSettings('[microphone]\ndevice = "ヘッド"\n');
  await bridge.ok('reload');
  await untilStatus(bridge, 'microphone', 'failed', 'Let desktop apps access your microphone');
  fs.rmSync(bridge.path('forbidden'));
  await untilStatus(bridge, 'microphone', 'connected', HEADSET);
});

test('a speaker that is unplugged in the middle of a buffer is reported', onWindows, async (t) => {
  const { bridge } = await startWithHeadset(t, '[speaker]\nlatency_ms = 300\n');
  await bridge.ok('speak', { path: bridge.write('line.wav', wav(tone(60))), utterance_id: 'long' });
  await bridge.client.untilEvent({ utterance_id: 'long', phase: 'started' });
  bridge.write('unplugged', '');
  await untilStatus(bridge, 'speaker', 'failed', 'has stopped');
});

/** As choosing it in Windows' settings, until test `t` ends. */
async function makeHeadsetDefault(t, isMicrophone) {
  const [flow, folder, value] = isMicrophone ? [1, 'Capture', 'DefaultInput'] : [0, 'Render', 'DefaultOutput'];
  const devices = await registry('query', `HKLM\\Software\\Microsoft\\Windows\\CurrentVersion\\MMDevices\\Audio\\${folder}`, '/s');
  const [, id] = devices.match(/({.*})\\Properties\s+.*Wireless/);
  const where = ['HKCU\\Software\\Wine\\Drivers\\winepulse.drv', '/v', value];
  await registry('add', ...where, '/d', `{0.0.${flow}.00000000}.${id}`, '/f');
  t.after(() => registry('delete', ...where, '/f'));
}

test("both devices follow Windows' default, though not in the middle of a line", onWindows, async (t) => {
  const { bridge } = await startWithHeadset(t, '[microphone]\n[speaker]\nlatency_ms = 300\n');
  const path = bridge.write('line.wav', wav(tone(60)));
  await untilStatus(bridge, 'microphone', 'connected', 'PulseAudio');
  await makeHeadsetDefault(t, true);
  await untilStatus(bridge, 'microphone', 'connected', HEADSET);

  await bridge.ok('speak', { path });
  await untilStatus(bridge, 'speaker', 'connected', 'PulseAudio');
  await makeHeadsetDefault(t, false);
  await sleep(1000);
  assert.equal((await bridge.ok('status')).speaker.detail, 'PulseAudio');
  await bridge.ok('stop');
  await untilStatus(bridge, 'speaker', 'idle', '');
  await bridge.ok('speak', { path });
  await untilStatus(bridge, 'speaker', 'connected', HEADSET);
  await untilStatus(bridge, 'microphone', 'connected', HEADSET);
});
