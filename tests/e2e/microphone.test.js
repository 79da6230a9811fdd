// The microphone through real PortAudio, and the commands around it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Bridge, startBridge } from './support/bridge.js';
import { DEFAULT_DEVICE, NO_SOUND, pcm, RATE, startSound, tone, wav } from './support/sound.js';
import { median } from './support/vts/scene.js';
import { Simulator } from './support/vts/simulator.js';
import { sleep, until } from './support/wait.js';
import { hostPath, isWine, notOnWindows } from './support/wine.js';

const note = (seconds, level = 0.1) => wav(tone(seconds, { level, pitch: 220 }));

/** Hiss and hum, with a 20 ms click four times a second. */
function room(seconds) {
  let seed = 1;
  const noise = () => ((seed = (seed * 48271) % 2147483647) / 2147483647) * 2 - 1;
  const hum = tone(seconds, { level: 0.03, pitch: 50 });
  return hum.map((sample, i) => sample + noise() * (i % (RATE / 4) < RATE / 50 ? 0.7 : 0.01));
}

function untilHeard(bridge, what, isMet) {
  return until(what, async () => {
    const status = await bridge.ok('status');
    return isMet(status.microphone, status) && status.microphone;
  }).catch((error) => assert.fail(`${error.message}\n${bridge.log}`));
}
const untilLink = (bridge, link) => untilHeard(bridge, link, (heard) => heard.link === link);
const untilState = (bridge, state) => untilHeard(bridge, state, (_, all) => all.state === state);

async function startListening(t, settings = '') {
  const sound = await startSound(t);
  const bridge = await startBridge(t, { settings: `[microphone]\n${settings}`, env: sound.env });
  await untilLink(bridge, 'connected');
  return { sound, bridge };
}

test('a voice moves the model, a shout is loud, and the room does neither', async (t) => {
  const vts = await new Simulator().start();
  t.after(() => vts.quit());
  const { sound, bridge } = await startListening(t, `[vtube_studio]\nport = ${vts.port}\n`);
  await bridge.untilLink('vtube_studio');
  const mouth = () => vts.frames.at(-1)?.outputs.ParamMouthOpenY;

  const noise = sound.say(wav(room(10)));
  await untilHeard(bridge, 'the room', (heard) => heard.level_db > -50);
  await sleep(1500);
  noise.stop();
  // A voice that followed with no pause would be measured against the noise.
  await untilHeard(bridge, 'silence', (heard) => heard.level_db < -80);
  assert.ok(!bridge.client.events.some((event) => event.state === 'talking'));

  const talk = sound.say(note(30));
  const heard = await untilState(bridge, 'talking');
  assert.equal(heard.loud, false);
  await until('an open mouth', () => mouth() > 0.7);
  await bridge.ok('show', { state: 'sleeping' });
  await until('a sleeper to ignore it', () => mouth() < 0.05);
  await bridge.ok('show', { state: 'idle' });
  const shout = sound.say(note(30, 0.8));
  await untilHeard(bridge, 'a shout', ({ loud }) => loud);
  talk.stop();
  shout.stop();
  await untilState(bridge, 'idle');
  await until('a shut mouth', () => mouth() < 0.05);
});

test('the mouth opens soon after the sound begins', async (t) => {
  const vts = await new Simulator({ latency: [0, 0] }).start();
  t.after(() => vts.quit());
  const { sound, bridge } = await startListening(t, `[vtube_studio]\nport = ${vts.port}\n`);
  await bridge.untilLink('vtube_studio');
  const recording = await sound.record('mic');
  await sound.say(wav(tone(4.2, { level: (at) => (at % 0.6 > 0.45 ? 0.1 : 0) })));
  await recording.catchUp();
  const opened = vts.frames.filter(({ outputs }) => outputs.ParamMouthOpenY > 0.3);
  const starts = recording.bursts({ gap: RATE / 4 }).map(({ start }) => recording.timeOf(start));
  const lag = median(starts.map((at) => (opened.find(({ time }) => time > at)?.time ?? 1e9) - at));
  t.diagnostic(`the model's mouth opens ${lag.toFixed(0)} ms after the sound`);
  assert.ok(lag < 250, `${lag} ms`);
});

test('one channel of four is heard, and the settings apply while it runs', async (t) => {
  const sound = await startSound(t);
  const third = ['channels=1', 'channel_map=mono', 'master_channel_map=rear-left', 'remix=no'];
  const map = 'channel_map=front-left,front-right,rear-left,rear-right';
  sound.pactl('load-module', 'module-null-sink', 'sink_name=four', map, 'norewinds=1');
  sound.pactl('load-module', 'module-remap-sink', 'sink_name=third', 'master=four', ...third);
  sound.pactl('set-default-source', 'four.monitor');
  const bridge = await startBridge(t, { env: sound.env });
  assert.equal((await bridge.ok('status')).microphone.link, 'off');

  bridge.writeSettings('[microphone]\n');
  sound.say(note(30), 'third');
  await untilHeard(bridge, 'its level', (heard) => heard.talking && heard.level_db > -25);
  bridge.writeSettings('[microphone]\nthreshold_db = -10\n');
  await untilState(bridge, 'idle');
  assert.match((await bridge.command(['status'])).stdout, /dB now; opens above -10/);
  await bridge.assertLogged('microphone: connected');
  bridge.writeSettings('[microphone]\ndevice = "Yeti"\n');
  assert.match((await untilLink(bridge, 'failed')).detail, new RegExp(`named like "Yeti".*"${DEFAULT_DEVICE}"`));
});

test('a killed or frozen device shuts the mouth, comes back, and holds nothing up', async (t) => {
  const { sound, bridge } = await startListening(t);
  const timed = async (what, promise) => {
    const start = performance.now();
    await promise;
    t.diagnostic(`${what}: ${(performance.now() - start).toFixed(0)} ms`);
  };
  // The speaker is left open on the dead server, where it must not hide the new one.
  await bridge.ok('speak', { path: bridge.write('line.wav', note(0.1)) });
  await bridge.client.untilEvent({ phase: 'finished' });
  sound.say(note(30));
  await untilState(bridge, 'talking');
  await sound.kill();
  assert.equal((await untilLink(bridge, 'failed')).open, 0);
  await untilState(bridge, 'idle');
  await sound.start();
  await timed('back after a restart', untilLink(bridge, 'connected'));

  sound.say(note(30));
  await untilState(bridge, 'talking');
  sound.freeze();
  assert.match((await untilLink(bridge, 'failed')).detail, /has stopped/);
  await untilState(bridge, 'idle');
  sound.thaw();
  await timed('back after a freeze', untilState(bridge, 'talking'));

  sound.freeze();
  await untilLink(bridge, 'failed');
  await timed('exit while frozen', bridge.stop());
});

test('a speaker plugged in later is found although the microphone is open', notOnWindows('wine lists devices only once'), async (t) => {
  const { sound, bridge } = await startListening(t, '[speaker]\ndevice = "headset"\n');
  const config = sound.env.ALSA_CONFIG_PATH;
  const [first] = fs.readFileSync(config, 'utf8').split('\n');
  fs.appendFileSync(config, `${first.replace('default', 'headset')}\n`);
  await bridge.ok('speak', { path: bridge.write('line.wav', note(0.3)) });
  await untilHeard(bridge, 'the speaker', (_, { speaker }) => speaker.detail === 'headset');
  await bridge.client.untilEvent({ phase: 'finished' });
  sound.say(note(30));
  await untilHeard(bridge, 'the voice', ({ talking }) => talking);
});

test('`devices` lists them, or says that there are none', async (t) => {
  const bridge = await Bridge.create(t);
  const none = await bridge.command(['devices']);
  if (isWine) assert.match(none.stderr, new RegExp(NO_SOUND));
  else assert.match(none.stdout, /Microphones.*\n {2}none; plug one/);
  assert.match((await bridge.command(['calibrate'])).stderr, new RegExp(NO_SOUND));
  const { env } = await startSound(t);
  const list = JSON.parse((await bridge.command(['devices', '--json'], { env })).stdout);
  for (const devices of [list.microphones, list.speakers]) {
    // Wine also offers each of the server's own devices.
    const usual = devices.filter(({ name }) => !(isWine && name.includes('Null Output')));
    assert.deepEqual(usual, [{ name: DEFAULT_DEVICE, default: true }]);
  }
});

test("looking for devices leaks nothing through ALSA's FFmpeg plug-in", notOnWindows('it has no ALSA'), async (t) => {
  const bridge = await Bridge.create(t);
  bridge.write('alsa.conf', 'pcm.default { type a52; card 31 }\n');
  const { code, stderr } = await bridge.command(['devices']);
  assert.equal(code, 0, stderr);
});

async function calibrate(bridge, sound, levels, flags = []) {
  const notes = levels.map((level) => note(20, level));
  // A step waits three times its length for the voice, which a busy machine is slow to start.
  const child = bridge.spawn(['calibrate', '--seconds', notes.length ? '2' : '0.7', ...flags]);
  const voices = [];
  for (const [i, samples] of notes.entries()) {
    await until(`step ${i + 2}`, () => {
      assert.equal(child.exitCode, null, child.output.stderr + child.output.stdout);
      return child.output.stderr.includes(`${i + 2} of 3`);
    });
    voices.push(sound.say(samples));
  }
  const result = await child.finished;
  for (const voice of voices) voice.stop();
  return result;
}

test('`calibrate` saves the thresholds, and leaves the rest of the file alone', async (t) => {
  const sound = await startSound(t);
  const bridge = await Bridge.create(t, { env: sound.env });
  const before = '\ufeff# mine 🎤\r\n[microphone]\r\nloud_db = -1 # shout\r\n\r\n[life]\r\n';
  bridge.write('bridge.toml', Buffer.from(before, 'utf16le'));
  const saved = () => fs.readFileSync(bridge.settingsPath, 'utf16le');

  const silent = await calibrate(bridge, sound, [], ['--json']);
  assert.equal(JSON.parse(silent.stdout).error.code, 'no_voice');
  assert.equal(saved(), before);

  const { code, stderr } = await calibrate(bridge, sound, [0.05, 0.8]);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /\[#+\.+\] +-\d+ dB/);
  const [loud, threshold] = saved().match(/-\d+/g).map(Number);
  assert.ok(threshold < -35 && loud > -29 && loud < -5, saved());
  assert.equal(saved(), before.replace('-1 # shout', `${loud} # shout\r\nthreshold_db = ${threshold}`));
});

test('`calibrate` with no settings file starts from the example', async (t) => {
  const sound = await startSound(t);
  const bridge = await Bridge.create(t, { env: sound.env });
  fs.rmSync(bridge.settingsPath);
  const { stdout } = await calibrate(bridge, sound, [0.05, 0.8], ['--json', '--device', 'default']);
  const text = fs.readFileSync(hostPath(JSON.parse(stdout).path), 'utf8');
  assert.match(text, /^\[vtube_studio\][^]*^\[microphone\]\ndevice = "default"\nthreshold_db = -/m);
});

test('`lipsync --live` hears a file as the microphone would', async (t) => {
  const bridge = await Bridge.create(t);
  bridge.write('take.raw', pcm([...room(2), ...tone(5, { level: 0.1 }), ...room(1).slice(1000)]));
  const opens = async (...flags) => {
    const args = ['lipsync', 'take.raw', '--format', 's16le:48000:1', '--engine', 'rms', '--live'];
    const { frames } = JSON.parse((await bridge.command([...args, '--json', ...flags])).stdout);
    return (from, to) => frames.filter(({ t }) => t >= from && t < to).map(({ open }) => open);
  };
  const between = await opens();
  assert.equal(Math.max(...between(0, 2), ...between(7.5, 8)), 0);
  assert.ok(Math.min(...between(2.06, 7)) > 0.5);
  assert.equal((await opens('--fps', '30'))(0, 7).length, 210);
  bridge.writeSettings('[microphone]\nthreshold_db = -10\n');
  assert.equal(Math.max(...(await opens())(0, 8)), 0);
  bridge.writeSettings('[microphone]\nthreshold_db = -10\nloud_db = -20\n');
  assert.match((await bridge.command(['check'])).stderr, /:3: microphone.loud_db: a shout must/);
});
