// The settings and the state folder are on a small disk that is really full.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { Bridge } from './support/bridge.js';
import { smallDisk, withMounts } from './support/faults.js';
import { MockObs } from './support/mock-obs.js';
import { picture } from './support/obs.js';
import { NO_LIFE, settingsFor, startSimulator } from './support/vts/scene.js';
import { until } from './support/wait.js';

const FULL = /the disk is full; free some space/;
const OUTFITS = '[look.groups.outfit]\ndefault = "a"\npresets = { a = {}, b = {}, c = {} }\n';
const CONFIG = ['--config', 'disk/bridge.toml'];
const STATE = 'state/avatar-bridge';

async function onSmallDisk(t, settings, socket = '../bridge.sock') {
  const bridge = await Bridge.create(t);
  const disk = await smallDisk(t, bridge);
  bridge.env.XDG_STATE_HOME = bridge.path('disk/state');
  const control = `[control]\nport = ${bridge.port}\nsocket = "${socket}"\n`;
  fs.writeFileSync(disk.path('bridge.toml'), settings + control);
  return { bridge, disk };
}

function contentsOf(disk) {
  const isFile = (name) => fs.statSync(disk.path(name)).isFile();
  const files = disk.files().filter((name) => !name.startsWith('filler') && isFile(name));
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(disk.path(name), 'utf8')]));
}

describe('on a full disk', { ...withMounts, concurrency: true }, () => {
  test('every save says so, changes no file, and works once there is room', async (t) => {
    const vts = await startSimulator(t, { latency: [1, 2] });
    const { bridge, disk } = await onSmallDisk(t, settingsFor(vts) + NO_LIFE + OUTFITS);
    await (await bridge.start(['run', ...CONFIG])).untilLink('vtube_studio');
    const owner = await bridge.connectOwner();
    const select = (outfit) => bridge.ok('select', { presets: { outfit } });
    await select('b');
    fs.writeFileSync(disk.path(`${STATE}/vts-tuning.json`), '{"version":1,"another model":{}}');
    const before = contentsOf(disk);
    disk.fill();

    assert.match((await select('c')).warning, FULL);
    assert.equal((await bridge.ok('look')).presets.outfit, 'c');
    const saves = {
      configure: { changes: { life: { enabled: true } } },
      add_picture: { name: 'idle.png', data: picture('red').toString('base64') },
      vts_tune: {},
    };
    for (const [type, fields] of Object.entries(saves)) {
      const { error } = await owner.request(type, fields);
      assert.match(error.message, FULL, type);
      assert.equal(error.code, 'unwritable');
    }
    const init = await bridge.command(['init', '--config', 'disk/new.toml']);
    assert.match(init.stderr, FULL);
    assert.notEqual(init.code, 0);
    assert.deepEqual(contentsOf(disk), before);

    await bridge.stop();
    await (await bridge.start(['run', ...CONFIG])).untilLink('vtube_studio');
    assert.equal((await bridge.ok('look')).presets.outfit, 'b');
    assert.equal(vts.popups, 1);
    assert.deepEqual(contentsOf(disk), before);

    disk.free();
    assert.equal((await select('c')).warning, undefined);
    await (await bridge.connectOwner()).ok('configure', saves.configure);
  });

  for (const fill of ['fill', 'fillUtterly']) {
    test(`a first start goes on, and leaves nothing behind (${fill})`, async (t) => {
      const [vts, obs] = [await startSimulator(t), await MockObs.start(t)];
      const face = { inputKind: 'image_source', inputSettings: {} };
      obs.inputs.set('Face', face);
      const settings = `${settingsFor(vts)}${obs.settings}[png_obs]\nsource = "Face"\n`;
      const { bridge, disk } = await onSmallDisk(t, settings, 'bridge.sock');
      disk[fill]();
      await (await bridge.start(['run', ...CONFIG])).untilLink('vtube_studio');
      for (const what of ['control-token', 'deck-token', 'will ask again', 'png_obs']) {
        await bridge.untilLogged(new RegExp(`${what}.*${FULL.source}`));
      }
      if (fill === 'fillUtterly') await bridge.untilLogged(/no socket, so give each command --port/);
      const { code, stderr } = await bridge.command(['show', 'happy', '--port', `${bridge.port}`]);
      assert.equal(code, 0, stderr);
      assert.deepEqual(Object.keys(contentsOf(disk)), ['bridge.toml']);

      disk.free();
      await bridge.ok('reload');
      await until('the built-in picture', () => face.inputSettings.file);
    });
  }
});
