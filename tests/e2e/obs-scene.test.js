import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, before, test } from 'node:test';
import { ffmpeg, hold, Obs, picture, pictureBridge, PLACED } from './support/obs.js';
import { until } from './support/wait.js';

const obs = await Obs.create();
before(() => obs.start());
after(() => obs.dispose());

const PAIR = { 'idle.png': 'red', 'talking.png': 'green' };

async function showing(t, pictures, options) {
  const bridge = await (await pictureBridge(t, obs, pictures, options)).start();
  await bridge.untilLink('png_obs');
  return bridge;
}

const framesSent = async (bridge) => (await bridge.ok('status')).adapters.png_obs.frames_sent;
const sources = async (scene) =>
  (await obs.items(scene)).map((item) => `${item.sceneItemId} ${item.sourceName}`);

test('the mouth follows the line, sends nothing twice, and exit blanks it', async (t) => {
  const bridge = await showing(t, { ...PAIR, 'talking_closed.png': 'blue' });
  await obs.untilColour(bridge.scene, 'red');
  await bridge.ok('mouth', { envelope: hold(0.18) });
  await obs.untilColour(bridge.scene, 'blue');
  await bridge.ok('mouth', { envelope: hold(0.5) });
  await obs.untilColour(bridge.scene, 'green');
  const sent = await framesSent(bridge);
  await bridge.ok('show', { mood: 'happy' });
  await bridge.untilLogged(/no picture for the mood "happy"/);
  await bridge.ok('reload');
  await bridge.ok('stop');
  await obs.untilColour(bridge.scene, 'red');
  assert.equal(await framesSent(bridge), sent + 1);
  await bridge.stop();
  await obs.untilColour(bridge.scene, 'blank');
});

test('a state beats a mood, a mood beats neutral, and each gap is told once', async (t) => {
  const bridge = await showing(t, { ...PAIR, 'Fâché/idle.png': 'blue', 'sleep.png': 'cyan' });
  for (const [face, colour] of [
    [{ mood: 'FÂCHÉ' }, 'blue'],
    [{ state: 'sleeping' }, 'cyan'],
    [{ state: 'listening' }, 'blue'],
    [{ mood: 'sad' }, 'red'],
    [{ mood: 'fâché' }, 'blue'],
    [{ mood: 'sad' }, 'red'],
  ]) {
    await bridge.ok('show', face);
    await obs.untilColour(bridge.scene, colour);
  }
  await bridge.assertLogged('no picture for the mood "sad"');
  await bridge.assertLogged('no picture for the state "listening"');
});

test('a second run reuses the sources, and leaves the user’s alone', async (t) => {
  const bridge = await pictureBridge(t, obs, PAIR, { killable: true });
  const usersOwn = { inputName: `${bridge.scene}: idle.png` };
  const inputSettings = { file: bridge.write('hat.png', picture('white', 8)) };
  await obs.call('CreateScene', { sceneName: bridge.scene });
  await obs.call('CreateInput', {
    ...usersOwn,
    sceneName: bridge.scene,
    inputKind: 'image_source',
    inputSettings,
  });
  const [hat] = await obs.items(bridge.scene);
  await bridge.start();
  await obs.untilColour(bridge.scene, 'red');
  const first = await sources(bridge.scene);
  assert.equal(first.length, 3);
  await bridge.ok('mouth', { envelope: hold(0.5) });
  await obs.untilColour(bridge.scene, 'green');
  await bridge.stop('SIGKILL');

  await bridge.start();
  await obs.untilColour(bridge.scene, 'red');
  assert.deepEqual(await sources(bridge.scene), first);
  await bridge.stop();
  assert.deepEqual((await obs.items(bridge.scene))[0], hat);
  assert.deepEqual((await obs.call('GetInputSettings', usersOwn)).inputSettings, inputSettings);
});

test('an unreadable picture is named and passed over, until a reload finds it mended', async (t) => {
  const bridge = await showing(t, { ...PAIR, 'happy.png': Buffer.from('not a picture') });
  await bridge.untilLogged(/OBS cannot read the picture .*happy\.png/);
  await bridge.ok('show', { mood: 'happy' });
  await bridge.untilLogged(/no picture for the mood "happy"/);
  assert.equal(await obs.colour(bridge.scene), 'red');

  bridge.write('art/happy.png', picture('yellow'));
  fs.rmSync(bridge.path('art/talking.png'));
  await bridge.ok('reload');
  await obs.untilColour(bridge.scene, 'yellow');
  await until('the old source to go', async () => (await sources(bridge.scene)).length === 2);
  assert.doesNotMatch(JSON.stringify(await bridge.ok('status')), /cannot read the picture/);
});

test('a deleted source comes back', async (t) => {
  const bridge = await showing(t, PAIR);
  await obs.call('RemoveInput', { inputName: `${bridge.scene}: talking.png` });
  await bridge.ok('mouth', { envelope: hold(0.5) });
  await obs.untilColour(bridge.scene, 'green');
});

test('renaming its scene is noticed, and the settings can follow', async (t) => {
  const bridge = await showing(t, PAIR);
  await obs.call('SetSceneName', { sceneName: bridge.scene, newSceneName: 'Me' });
  await bridge.untilLogged(/was renamed in OBS/);
  bridge.writeSettings(bridge.settings.replace(bridge.scene, 'Me'));
  await bridge.ok('mouth', { envelope: hold(0.5) });
  await obs.untilColour('Me', 'green');
  assert.equal((await obs.items('Me')).length, 2);

  bridge.writeSettings(bridge.settings.replace(/scene = .*/, 'source = "Me"'));
  assert.match((await bridge.untilLink('png_obs', 'failed')).detail, /neither an Image nor/);
  await obs.untilColour('Me', 'blank');
});

test('a frozen OBS delays neither the line nor the exit', async (t) => {
  const bridge = await showing(t, PAIR);
  process.kill(obs.pid, 'SIGSTOP');
  try {
    await bridge.ok('mouth', { envelope: hold(0.5, 1), utterance_id: 'u' });
    await bridge.client.untilEvent({ utterance_id: 'u', phase: 'finished' });
    await bridge.stop();
  } finally {
    process.kill(obs.pid, 'SIGCONT');
  }
});

test('a video plays, and a loud voice lifts the picture without a gap below', async (t) => {
  const bridge = await pictureBridge(t, obs, PAIR, { extra: 'hop_px = 20', life: true });
  await ffmpeg('-f', 'lavfi', '-i', 'color=blue:64x64:d=1', bridge.path('art/sad.webm'));
  await bridge.start();
  await obs.untilColour(bridge.scene, 'red');
  assert.deepEqual(await obs.drawnBox(bridge.scene), { left: 70, top: 20, right: 250, bottom: 180 });
  await bridge.ok('mouth', { envelope: hold(0).map((_, i) => (i % 12 < 6 ? 1 : 0)) });
  await until('a hop', async () => {
    const box = await obs.drawnBox(bridge.scene);
    assert.equal(box.bottom, 180);
    return box.top < 12;
  });
  await bridge.ok('show', { mood: 'sad' });
  await obs.untilColour(bridge.scene, 'blue');
});

test('obs setup places it once, with or without a running bridge', async (t) => {
  const live = await obs.goLive();
  const bridge = await pictureBridge(t, obs, PAIR);
  const alone = await bridge.command(['obs', 'setup']);
  assert.match(alone.stdout, /Added "Avatar \d+" at the bottom right/, alone.stderr);
  await bridge.start();
  await obs.untilColour(live, 'red', PLACED);
  assert.deepEqual(await obs.drawnBox(live), { left: 206, top: 72, right: 314, bottom: 180 });
  assert.match((await bridge.command(['obs', 'setup'])).stdout, /already in the scene/);
  assert.equal((await obs.items(live)).length, 1);

  await obs.call('SetCurrentProgramScene', { sceneName: bridge.scene });
  const refusal = await until('a refusal', async () => (await bridge.request('obs_setup')).error);
  assert.equal(refusal.code, 'obs_own_scene');
});

test('a wrong password, and none, each say what to do', async (t) => {
  const bridge = await pictureBridge(t, obs, PAIR);
  const rewrite = (from, to) => {
    bridge.writeSettings(bridge.settings.replace(from, to));
    return bridge.ok('reload');
  };
  bridge.writeSettings(bridge.settings.replace(obs.password, 'hunter2'));
  await bridge.start();
  assert.match((await bridge.untilLink('png_obs', 'denied')).detail, /password is wrong/);
  assert.equal((await bridge.request('obs_setup')).error.code, 'obs_password');
  assert.doesNotMatch(bridge.log + (await bridge.command(['check'])).stdout, /hunter2/);
  await rewrite(/password.*/, '');
  await bridge.untilLogged(/wants a password and none is set/);

  bridge.write('secret.txt', `\ufeff${obs.password}\r\n`);
  await rewrite(/password.*/, 'password_file = "secret.txt"');
  await obs.untilColour(bridge.scene, 'red');
  await bridge.stop();
  bridge.env.OBS_WEBSOCKET_PASSWORD = obs.password;
  bridge.writeSettings(bridge.settings.replace(/password.*/, ''));
  await bridge.start();
  await obs.untilColour(bridge.scene, 'red');
  assert.ok(!bridge.log.includes(obs.password));
});

test('source mode waits for its source, and swaps on mood and state only', async (t) => {
  const sceneName = await obs.goLive();
  const pictures = { ...PAIR, 'happy.png': 'yellow', 'sad.png': Buffer.from('not a picture') };
  const bridge = await pictureBridge(t, obs, pictures, { table: 'source = "My Image"' });
  await obs.call('CreateInput', { sceneName, inputName: 'My Imgae', inputKind: 'image_source' });
  await bridge.start();
  const { detail } = await bridge.untilLink('png_obs', 'failed');
  assert.match(detail, /no source named "My Image"; did you mean "My Imgae"/);
  await obs.call('SetInputName', { inputName: 'My Imgae', newInputName: 'My Image' });
  await obs.untilColour('My Image', 'red');

  await bridge.ok('mouth', { envelope: hold(0).map((_, i) => i % 2) });
  await obs.untilColour('My Image', 'green');
  await bridge.ok('show', { mood: 'sad' });
  await bridge.untilLogged(/OBS cannot read the picture .*sad\.png/);
  await bridge.ok('show', { mood: 'happy' });
  await obs.untilColour('My Image', 'yellow');
  await until('four swaps in all', async () => (await framesSent(bridge)) === 4);
  await bridge.stop();
  await obs.untilColour(sceneName, 'blank', [0.05, 0.05]);
});

test('a media source is placed, is blanked at exit, and plays again next time', async (t) => {
  const inputName = 'My Video';
  const sceneName = await obs.goLive();
  await obs.call('CreateInput', { sceneName, inputName, inputKind: 'ffmpeg_source' });
  const live = await obs.goLive();
  const bridge = await pictureBridge(t, obs, {}, { table: `source = "${inputName}"` });
  fs.mkdirSync(bridge.path('art'));
  await ffmpeg('-f', 'lavfi', '-i', 'color=blue:64x64:d=1', bridge.path('art/idle.webm'));
  for (let run = 0; run < 2; run++) {
    await bridge.start();
    await bridge.ok('obs_setup');
    await obs.untilColour(live, 'blue', PLACED);
    await bridge.stop();
    await obs.untilColour(live, 'blank', PLACED);
  }
});
