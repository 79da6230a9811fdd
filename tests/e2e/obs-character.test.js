import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { ROOT } from './support/bridge.js';
import { hold, Obs, pictureBridge } from './support/obs.js';
import { until } from './support/wait.js';
import { nativePath } from './support/wine.js';

const obs = await Obs.create();
before(() => obs.start());
after(() => obs.dispose());

const ORIGINALS = path.join(ROOT, 'adapters/pictures/wren');

async function bridgeWithoutPictures(t) {
  const bridge = await pictureBridge(t, obs, { 'idle.png': 'red' });
  bridge.writeSettings(bridge.settings.replace('[pictures]\nfolder = "art"', ''));
  return bridge;
}

const untilShown = (bridge, name) =>
  until(`${name} to show`, async () => {
    const shown = (await obs.items(bridge.scene)).filter((item) => item.sceneItemEnabled);
    return shown.length === 1 && shown[0].sourceName.includes(name);
  });

test('without [pictures] OBS shows the built-in character, until there are some', async (t) => {
  const bridge = await (await bridgeWithoutPictures(t)).start();
  await bridge.untilLink('png_obs', 'connected', { timeout: 60000 });
  assert.equal((await obs.items(bridge.scene)).length, fs.readdirSync(ORIGINALS).length);
  await untilShown(bridge, 'neutral-idle');
  await until('her face', async () => (await obs.colour(bridge.scene)) !== 'blank');
  assert.equal(await obs.colour(bridge.scene, [0.3, 0.95]), 'blank');
  await bridge.ok('mouth', { envelope: hold(0.5), mood: 'happy' });
  await untilShown(bridge, 'happy-talking');
  await bridge.ok('stop');
  await bridge.ok('show', { state: 'sleeping' });
  await untilShown(bridge, 'sleeping-idle');
  assert.doesNotMatch(bridge.log, /no picture|cannot read/);

  await bridge.stop();
  const unpacked = (name) => path.join(bridge.stateFolder, 'wren', name);
  const { mtimeMs } = fs.statSync(unpacked('sad-idle.webp'));
  fs.writeFileSync(unpacked('neutral-idle.webp'), 'damaged');
  await bridge.start();
  await bridge.untilLink('png_obs');
  const original = fs.readFileSync(path.join(ORIGINALS, 'neutral-idle.webp'));
  assert.ok(original.equals(fs.readFileSync(unpacked('neutral-idle.webp'))));
  assert.equal(fs.statSync(unpacked('sad-idle.webp')).mtimeMs, mtimeMs);

  bridge.writeSettings(bridge.settings);
  await bridge.ok('reload');
  await obs.untilColour(bridge.scene, 'red');
  await until('hers to go', async () => (await obs.items(bridge.scene)).length === 1);
});

test('a state folder that cannot take the pictures is named', async (t) => {
  const bridge = await bridgeWithoutPictures(t);
  const obstacle = bridge.write('state/avatar-bridge/wren', 'a file in the way');
  await bridge.start();
  const { detail } = await bridge.untilLink('png_obs', 'failed');
  assert.ok(detail.includes(nativePath(obstacle)), detail);
});
