// One spoken line, through everything at once: real PortAudio, real OBS and the simulator.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Obs, pictureBridge, PLACED } from './support/obs.js';
import { startSound, tone, wav } from './support/sound.js';
import { column, median } from './support/vts/scene.js';
import { Simulator } from './support/vts/simulator.js';
import { until } from './support/wait.js';

const SYLLABLES = 5;
const isVoiced = (second) => second % 0.8 >= 0.4;

test('a spoken line moves the picture and the model in step with its sound', async (t) => {
  const obs = await Obs.create();
  t.after(() => obs.dispose());
  const [sound, vts] = await Promise.all([startSound(t), new Simulator().start(), obs.start()]);
  t.after(() => vts.quit());
  const live = await obs.goLive();
  const pictures = { 'idle.png': 'red', 'happy_idle.png': 'blue', 'happy_talking.png': 'green' };
  // A deep buffer, or a stall would cut a syllable in two.
  const extra = `[speaker]\nlatency_ms = 300\n[vtube_studio]\nport = ${vts.port}\n`;
  const bridge = await pictureBridge(t, obs, pictures, { extra, life: true });
  Object.assign(bridge.env, sound.deepEnv);
  await bridge.start();
  await bridge.untilLink('vtube_studio');
  assert.equal((await bridge.command(['obs', 'setup'])).code, 0);
  await obs.untilColour(live, 'red', PLACED);

  bridge.write('hello.wav', wav(tone(SYLLABLES * 0.8, { level: (at) => (isVoiced(at) ? 0.5 : 0) })));
  const recording = await sound.record();
  const colours = await obs.record(PLACED, async () => {
    const { code, stderr } = await bridge.command('speak hello.wav --mood happy --wait'.split(' '));
    assert.equal(code, 0, stderr);
    await recording.catchUp();
  });

  const heard = recording.bursts({ gap: 12000 }).map(({ start }) => recording.timeOf(start));
  assert.equal(heard.length, SYLLABLES);
  const isOpen = (frame) => frame?.outputs.ParamMouthOpenY > 0.5;
  const openings = vts.frames.filter((frame, i) => isOpen(frame) && !isOpen(vts.frames[i - 1]));
  const nearest = (time) => Math.min(...openings.map((frame) => Math.abs(frame.time - time)));
  const lag = median(heard.map(nearest));
  t.diagnostic(`the model's mouth is ${lag.toFixed(0)} ms from the sound`);
  assert.ok(lag < 100, `${lag} ms`);

  const flaps = colours.filter((colour, i) => colour === 'green' && colours[i - 1] !== 'green');
  assert.ok(flaps.length >= SYLLABLES - 1, colours.join(' '));
  await obs.untilColour(live, 'blue', PLACED);

  await until('a blink', () => Math.min(...column(vts.frames, 'ParamEyeLOpen')) < 0.2);
  for (const output of ['ParamAngleX', 'ParamEyeBallX']) {
    assert.ok(new Set(column(vts.frames, output)).size > 20, `${output} stood still`);
  }
});
