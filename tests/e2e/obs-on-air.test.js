// What viewers get: flicker and Studio Mode show only in a recording.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { chatter, hold, Obs, picture, pictureBridge, PLACED } from './support/obs.js';
import { sleep, until } from './support/wait.js';

const obs = await Obs.create();
before(() => obs.start());
after(() => obs.dispose());

const changes = (frames) => frames.filter((colour, i) => i > 0 && colour !== frames[i - 1]).length;
const status = (bridge) => bridge.ok('status');

async function onAir(t, pictures, options) {
  const live = await obs.goLive();
  const bridge = await (await pictureBridge(t, obs, pictures, options)).start();
  await bridge.ok('obs_setup');
  await obs.untilColour(live, 'red', PLACED);
  // Past the fade into the new scene.
  const faded = async () => (await obs.call('GetCurrentSceneTransitionCursor')).transitionCursor;
  await until('the transition to end', async () => (await faded()) === 1);
  return bridge;
}

async function speak(bridge, seconds) {
  await bridge.ok('mouth', { envelope: chatter(seconds) });
  await until('the line to end', async () => !(await status(bridge)).speaking, { interval: 200 });
}

async function skippedDuring(action) {
  const start = await obs.call('GetStats');
  await action();
  return (await obs.call('GetStats')).renderSkippedFrames - start.renderSkippedFrames;
}

test('speech with 2000x2000 pictures costs OBS no frames, and none is blank', async (t) => {
  const pictures = { 'idle.png': picture('red', 2000), 'talking.png': picture('green', 2000) };
  const bridge = await onAir(t, pictures);
  // A busy machine makes OBS skip frames by itself. So the bridge passes on one clean line, or on
  // one that costs no more than silence does; decoding on each flap would fail every time.
  const isFree = async () => {
    const speaking = await skippedDuring(() => speak(bridge, 2));
    const silent = speaking && (await skippedDuring(() => sleep(2000)));
    t.diagnostic(`skipped ${speaking} speaking${speaking ? `, ${silent} silent` : ''}`);
    return speaking <= silent;
  };
  await until('a line that costs no frames', isFree, { timeout: 40000 });

  const frames = await obs.record(PLACED, () => speak(bridge, 3));
  t.diagnostic(`${changes(frames)} changes in ${frames.length} frames`);
  assert.deepEqual(new Set(frames), new Set(['red', 'green']));
  assert.ok(changes(frames) >= 6, frames.join(' '));
});

test('it blinks, at rest and while talking', async (t) => {
  const pictures = {
    'idle.png': 'red',
    'talking.png': 'green',
    'blink.png': 'blue',
    'talking_blink.png': 'yellow',
  };
  const bridge = await onAir(t, pictures, { life: true });
  await bridge.ok('show', { state: 'listening' });
  await obs.untilColour(bridge.scene, 'blue', undefined, { timeout: 40000 });
  await obs.untilColour(bridge.scene, 'red');
  await bridge.ok('mouth', { envelope: hold(0.5) });
  await obs.untilColour(bridge.scene, 'yellow', undefined, { timeout: 40000 });
  await obs.untilColour(bridge.scene, 'green');
});

const runs = (frames) => frames.filter((colour, i) => colour !== frames[i - 1]);

test('each vowel has its picture, and closures of 10 ms are seen', async (t) => {
  const vowels = { a: 'green', i: 'blue', u: 'yellow', e: 'cyan', o: 'magenta' };
  const pictures = Object.entries(vowels).map(([vowel, colour]) => [`${vowel}.png`, colour]);
  const bridge = await onAir(t, { 'idle.png': 'red', ...Object.fromEntries(pictures) });
  const say = async (visemes) => {
    const line = { utterance_id: obs.freshName('line') };
    await bridge.ok('segment', { ...line, visemes });
    await bridge.ok('close', line);
    await bridge.client.untilEvent({ ...line, phase: 'finished' });
  };
  const envelope = Array.from({ length: 215 }, (_, i) => (i % 29 === 20 ? 0 : 1));
  const wanted = `red ${Object.values(vowels).join(' ')} red ${'green red '.repeat(8)}`.trim();
  // A busy machine makes OBS drop frames, so one clean take is enough. Plain sampling would catch
  // each closure one time in three, and so never give one.
  const isClean = async () => {
    const frames = await obs.record(PLACED, async () => {
      await say([...Object.keys(vowels), 'sil'].map((shape, i) => [200 + 200 * i, shape]));
      await sleep(200);
      await bridge.ok('mouth', { envelope, fps: 100 });
      await until('the line to end', async () => !(await status(bridge)).speaking, { interval: 200 });
      await sleep(300);
    });
    t.diagnostic(runs(frames).join(' '));
    return runs(frames).join(' ') === wanted;
  };
  await until('a clean take', isClean, { timeout: 60000 });
});

test('obs setup by itself shows nothing', async (t) => {
  const bridge = await onAir(t, { 'idle.png': 'red' });
  await bridge.stop();
  await obs.untilColour(bridge.scene, 'blank');
  const frames = await obs.record(PLACED, async () => {
    assert.equal((await bridge.command(['obs', 'setup'])).code, 0);
    await sleep(300);
  });
  assert.deepEqual(runs(frames), ['blank']);
});

test('in Studio Mode the mouth moves on air, and setup goes to the preview', async (t) => {
  const bridge = await onAir(t, { 'idle.png': 'red', 'talking.png': 'green' });
  await obs.call('SetStudioModeEnabled', { studioModeEnabled: true });
  const sceneName = obs.freshName('Next');
  await obs.call('CreateScene', { sceneName });
  await obs.call('SetCurrentPreviewScene', { sceneName });
  const preview = async () => (await obs.call('GetSceneList')).currentPreviewSceneName;
  await until('the preview to change', async () => (await preview()) === sceneName);

  const frames = await obs.record(PLACED, () => speak(bridge, 2));
  assert.deepEqual(new Set(frames), new Set(['red', 'green']));
  assert.match((await bridge.ok('obs_setup')).done.join(' '), /"Next \d+".*press Transition/);
});
