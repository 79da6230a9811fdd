import assert from 'node:assert/strict';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bridge, freePort } from './support/bridge.js';
import { launchBrowser, openPage } from './support/browser.js';
import { picture } from './support/obs.js';
import { PICTURES, stageBridge, untilDrawn, untilFadedIn } from './support/stage.js';
import { MODELS } from './support/vts/models.js';
import { NO_LIFE, connected, hum, prepare, untilFace } from './support/vts/scene.js';
import { until } from './support/wait.js';

const BUILT_IN = ['bow', 'laugh', 'look-away', 'nod', 'shake', 'shrug', 'sigh', 'tilt', 'wink'];
const CLIPS = '[clips]\nfolder = "clips"\n';
/** It holds still until it is stopped, so that no test has to catch it in time. */
const holding = (signal, value) => `loop = true\n[tracks]\n${signal} = [[0, ${value}]]\n`;
const hotkeys = (...names) => ({
  ...MODELS.usual,
  hotkeys: names.map((name, i) => ({ name, hotkeyID: `${i}`.repeat(32), type: 'TriggerAnimation' })),
});

async function withClips(t, settings, files) {
  const { vts, bridge } = await prepare(t, { settings: `${settings}\n` });
  for (const [name, text] of Object.entries(files)) bridge.write(`clips/${name}`, text);
  await bridge.start();
  await bridge.untilLink('vtube_studio');
  return { vts, bridge };
}

function untilQuiet(vts) {
  return until('the frames to end', async () => {
    const count = vts.frames.length;
    await sleep(500);
    return vts.frames.length === count;
  });
}

test('each built-in gesture is big on a model that was never rigged for it', async (t) => {
  const { vts, bridge } = await connected(t, { settings: '[life]\nseed = 7' });
  assert.deepEqual((await bridge.ok('list')).clips, [...BUILT_IN, 'Wave', 'Stomp', 'おじぎ']);
  for (const [clip, shows] of Object.entries({
    nod: (face) => face.ParamAngleY < -15,
    shake: (face) => face.ParamAngleX > 15,
    tilt: (face) => Math.abs(face.ParamAngleZ) > 20,
    laugh: (face) => face.ParamMouthOpenY > 0.5 && face.ParamMouthForm > 0.8,
    sigh: (face) => face.ParamAngleY < -15 && face.ParamMouthForm < -0.3,
    wink: (face) => face.ParamEyeLOpen < 0.05 && face.ParamEyeROpen > 0.8,
    shrug: (face) => Math.abs(face.ParamAngleZ) > 15 && face.ParamBrowLY > 0.7,
    bow: (face) => face.ParamAngleY < -28 && face.ParamEyeROpen < 0.05,
    'look-away': (face) => face.ParamAngleX < -20 && face.ParamEyeBallX < -0.4,
  })) {
    // A stalled machine may skip the frames of its peak, so it is repeated if need be.
    const start = vts.frames.length;
    let repeatAt = 0;
    await until(clip, async () => {
      if (performance.now() > repeatAt) {
        assert.equal((await bridge.ok('perform', { clip })).clip, clip);
        repeatAt = performance.now() + 3000;
      }
      return vts.frames.slice(start).some(({ outputs }) => shows(outputs));
    });
  }
});

test('with life off, a gesture takes only what it moves, and then lets go', async (t) => {
  const { vts, bridge } = await withClips(t, NO_LIFE + CLIPS, { 'peer.toml': holding('yaw', 5) });
  await bridge.ok('perform', { clip: 'peer' });
  await until('a full grip', () => vts.frames.at(-1)?.weights.FaceAngleX === 1);
  await untilFace(vts, 'a turned head', (face) => face.ParamAngleX > 15);
  await bridge.ok('stop');
  await until('the head at rest', () => vts.frames.at(-1).values.FaceAngleX === 0);
  await untilQuiet(vts);
  assert.ok(vts.frames.some(({ weights }) => weights.FaceAngleX < 1));
  const inputs = new Set(vts.frames.flatMap(({ values }) => Object.keys(values)));
  assert.ok([...inputs].every((input) => /X$/.test(input)), `${[...inputs]}`);
  assert.ok(vts.frames.every(({ faceFound }) => !faceFound));
});

test("users' files add and replace gestures, and a fault costs only itself", async (t) => {
  const { vts, bridge } = await withClips(t, `${CLIPS}moods = { smug = "Nod" }`, {
    'Nod.toml': `${holding('yaw', -8)}pich = [[0, 1]]\n`,
    'broken.toml': 'loop = \n',
    'notes.txt': 'not a clip',
  });
  await bridge.untilLogged(/Nod\.toml: skipped pich: .*did you mean "pitch"/);
  assert.match((await bridge.command(['check'])).stdout, /gesture: Nod\n[^]*broken\.toml:1/);
  await bridge.ok('show', { mood: 'smug' });
  await hum(bridge, 0.2);
  await untilFace(vts, "the mood's clip", (face) => face.ParamAngleX < -22);

  bridge.write('clips/broken.toml', holding('yaw', 8));
  await bridge.ok('reload');
  await bridge.ok('perform', { clip: 'broken' });
  await untilFace(vts, 'the mended clip', (face) => face.ParamAngleX > 22);
});

test('perform says why nothing can show a gesture', async (t) => {
  const bridge = await stageBridge(t, '[stage]\navatar = "none"\n');
  const refusal = async (clip) => (await bridge.request('perform', { clip })).error;
  assert.match((await refusal('nod')).message, /needs an avatar on the \[stage\]/);
  assert.match((await refusal('shurg')).message, /did you mean "shrug"/);
  bridge.writeSettings(`[vtube_studio]\nport = ${await freePort()}\n`);
  await bridge.ok('reload');
  await until('the reason', async () => /vtube_studio is not/.test((await refusal('nod')).message));
  assert.equal((await refusal('nod')).code, 'not_connected');
  bridge.writeSettings(`[stage]\n[vtube_studio]\nport = ${await freePort()}\n`);
  await bridge.ok('reload');
  await until('both reasons', async () => /is not connected, nor is stage;/.test((await refusal('nod')).message));
});

test('a picture on the stage makes a gesture as a whole', async (t) => {
  const browser = await launchBrowser();
  const bridge = await Bridge.create(t, { settings: NO_LIFE + PICTURES + CLIPS });
  bridge.write('art/idle.png', picture('red'));
  bridge.write('clips/duck.toml', holding('pitch', -20));
  await bridge.start();
  const page = await openPage(t, browser, `${bridge.url}/stage`);
  t.after(() => browser.close());
  await untilFadedIn(page);
  const rest = await untilDrawn(page);
  await bridge.untilLink('stage');
  await bridge.ok('perform', { clip: 'duck' });
  await untilDrawn(page, (box) => box.top > rest.top + 30 && box.bottom === rest.bottom);
  await bridge.ok('stop');
  await untilDrawn(page, (box) => box.top === rest.top);
});

test('nearest and tags go through the picker, and the reply names the pick', async (t) => {
  const { vts, bridge } = await connected(t, { model: hotkeys('003_dismissive_wave', 'Bow') });
  assert.equal((await bridge.request('show', { mood: 'furious' })).error.code, 'unknown_mood');
  assert.equal((await bridge.command(['show', 'furious', '--nearest'])).stdout, 'angry\n');
  assert.equal((await bridge.command(['perform', 'giggles', '--nearest'])).stdout, 'laugh\n');
  const nearest = (clip) => bridge.request('perform', { clip, nearest: true });
  assert.equal((await nearest('waving')).clip, '003_dismissive_wave');
  assert.equal((await nearest('banana')).error.code, 'unknown_clip');

  const text = '<mood:😭>Oh [yes] <do:curtsy>well';
  await bridge.ok('mouth', { utterance_id: 'a', envelope: [1], fps: 5, text });
  const { heard } = await bridge.client.untilEvent({ utterance_id: 'a', phase: 'finished' });
  assert.equal(heard, 'Oh [yes] well');
  assert.equal((await bridge.ok('status')).mood, 'sad');
  await until('two hotkeys', () => vts.hotkeys.length === 2);
  assert.deepEqual(vts.hotkeys.map(({ name }) => name), ['003_dismissive_wave', 'Bow']);
});

test('aliases apply without nearest', async (t) => {
  const settings = '[aliases]\nSalty = "angry"\nhi = ["Missing", "Wave"]\nyay = ["happy", "nod"]';
  const { vts, bridge } = await connected(t, { settings });
  assert.equal((await bridge.ok('show', { mood: 'salty' })).mood, 'angry');
  assert.equal((await bridge.ok('perform', { clip: 'yay' })).clip, 'nod');
  assert.equal((await bridge.ok('perform', { clip: 'hi' })).clip, 'Wave');
  await until('the wave', () => vts.hotkeys.length === 1);
  await bridge.ok('mouth', { envelope: [1], mood: 'yay' });
  assert.equal((await bridge.ok('status')).mood, 'happy');
});
