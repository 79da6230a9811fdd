import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startBridge } from './support/bridge.js';
import { MockObs } from './support/mock-obs.js';
import { chatter, hold, Obs, pictureBridge } from './support/obs.js';
import { sleep, until } from './support/wait.js';

test('the bridge may start first, and outlives OBS quitting mid-line and crashing', async (t) => {
  const obs = await Obs.create();
  t.after(() => obs.dispose());
  const pictures = { 'idle.png': 'red', 'talking.png': 'green', 'sad.png': 'blue' };
  const bridge = await (await pictureBridge(t, obs, pictures)).start();
  const sources = async () => (await obs.items(bridge.scene)).map((item) => item.sourceName);
  await bridge.untilLogged(/cannot reach OBS at 127.0.0.1:\d+ .*start OBS/);
  assert.equal((await bridge.request('obs_setup')).error.code, 'obs_unreachable');

  await obs.start();
  await obs.untilColour(bridge.scene, 'red');
  await bridge.ok('obs_setup');
  const first = await sources();
  await bridge.ok('mouth', { envelope: chatter(120) });
  await obs.untilColour(bridge.scene, 'green');
  assert.equal(await obs.quit(), 0, obs.log);
  await bridge.untilLink('png_obs', 'connecting');
  assert.equal((await bridge.ok('status')).speaking, true);

  await bridge.ok('show', { mood: 'sad' });
  await obs.start();
  await obs.untilColour(bridge.scene, 'blue');
  assert.deepEqual(await sources(), first);

  // A new scene collection has none of the bridge's sources, and is changed to mid-line.
  await bridge.ok('show', { mood: 'neutral' });
  await obs.untilColour(bridge.scene, 'green');
  await obs.call('CreateSceneCollection', { sceneCollectionName: 'Second' });
  await bridge.ok('mouth', { envelope: hold(0.5) });
  await obs.untilColour(bridge.scene, 'green');
  await until('every source', async () => (await sources()).length === first.length);

  await obs.quit('SIGKILL');
  await bridge.untilLink('png_obs', 'connecting');
});

test('an OBS that is exiting is left alone until it hangs up', async (t) => {
  const obs = await MockObs.start(t);
  const bridge = await startBridge(t, { settings: `${obs.settings}[stage]\n` });
  await bridge.untilLink('stage_obs');
  obs.announce('ExitStarted');
  await sleep(1500);
  assert.equal(obs.connections, 1);
  obs.hangUp();
  await until('a new connection', () => obs.connections === 2, { timeout: 5000 });
  await bridge.untilLogged(/OBS has quit/);
});
