// The look's obs/ and layer/ bindings, in a real OBS and in Chromium.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { PNG } from 'pngjs';
import { WebSocket, WebSocketServer } from 'ws';
import { Bridge } from './support/bridge.js';
import { launchBrowser, openPage, pixelsOf } from './support/browser.js';
import { boxOf, colourAt, hold, Obs, picture, pictureBridge } from './support/obs.js';
import { PICTURES, stageBridge, STILL, untilColour } from './support/stage.js';
import { until } from './support/wait.js';

/** A square that is clear but for some of its four columns. */
function columns(colour, drawn, size = 64) {
  const png = PNG.sync.read(picture(colour, size));
  for (let i = 0; i < size * size; i++) {
    if (!drawn.includes(Math.floor((4 * (i % size)) / size))) png.data.fill(0, 4 * i, 4 * i + 4);
  }
  return PNG.sync.write(png);
}

const outfits = (presets) =>
  `[look.groups.outfit]\ndefault = "plain"\npresets.plain = {}\n` +
  Object.entries(presets).map(([name, bindings]) => `presets.${name} = { ${bindings} }\n`).join('');
const wear = (bridge, preset) => bridge.ok('select', { presets: { outfit: preset } });
const warningsOf = async (bridge, name) => (await bridge.ok('status')).adapters[name].warnings;

const SHOUTING = hold(0).map((_, i) => (i % 12 < 6 ? 1 : 0));
const AVATAR = { 'idle.png': columns('red', [1, 2]) };
const PROPS = {
  'cape.png': columns('blue', [0, 1]),
  'coat.png': columns('green', [2, 3], 256),
  'badge.png': columns('yellow', [3], 16),
};
const LAYERS = outfits({
  dressed:
    '"layer/badge" = { file = "props/badge.png", order = 2 }, "layer/coat" = "props/coat.png", ' +
    '"layer/cape" = { file = "props/cape.png", order = -1 }',
  swapped: '"layer/coat" = "props/cape.png", "layer/cape" = { file = "props/coat.png", order = -1 }',
});
const COLUMNS = {
  dressed: 'blue red green yellow',
  swapped: 'blue blue red green',
  plain: 'blank red red blank',
};

function addProps(bridge) {
  for (const [name, contents] of Object.entries(PROPS)) bridge.write(`props/${name}`, contents);
  return bridge;
}

/** The colours of the columns of a square that fills the height. */
const columnsOf = (png) =>
  [-3, -1, 1, 3].map((x) => colourAt(png, [0.5 + (x * png.height) / 8 / png.width, 0.5])).join(' ');

async function tryOutfits(bridge, look) {
  for (const [preset, colours] of Object.entries(COLUMNS)) {
    await wear(bridge, preset);
    await until(colours, async () => {
      const png = await look();
      return png && columnsOf(png) === colours;
    });
  }
}

describe('in OBS', () => {
  let obs;
  before(async () => (obs = await (await Obs.create()).start()));
  after(() => obs.dispose());

  const [RED, BLUE] = [0xff0000ff, 0xffff0000];

  async function addColour(sceneName, inputName, color, sceneItemEnabled = true) {
    const inputKind = 'color_source_v3';
    await obs.call('CreateInput', { sceneName, inputName, inputKind, inputSettings: { color }, sceneItemEnabled });
  }

  /** It leaves only the blue of a colour. */
  const addFilter = (sourceName, filterName) =>
    obs.call('CreateSourceFilter', {
      sourceName,
      filterName,
      filterKind: 'color_filter_v2',
      filterSettings: { color_multiply: BLUE },
    });

  async function addScene(prefix) {
    const sceneName = obs.freshName(prefix);
    await obs.call('CreateScene', { sceneName });
    return sceneName;
  }

  /** No request makes a group, so this edits what a stopped OBS has saved. */
  function turnIntoGroup(name) {
    const isCollection = (file) => /scenes\/[^/]*\.json$/.test(file);
    const file = path.join(obs.folder, fs.readdirSync(obs.folder, { recursive: true }).find(isCollection));
    const saved = JSON.parse(fs.readFileSync(file, 'utf8'));
    const [scene] = saved.sources.splice(saved.sources.findIndex((source) => source.name === name), 1);
    saved.groups = [{ ...scene, id: 'group', versioned_id: 'group' }];
    saved.scene_order = saved.scene_order.filter((entry) => entry.name !== name);
    fs.writeFileSync(file, JSON.stringify(saved));
  }

  const lookBridge = (t, look) => Bridge.create(t, { settings: `${obs.settings}${look}` });

  /** A port that leads to OBS, and the kinds of request in each message that changes something. */
  async function tap(t) {
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    const changes = [];
    server.on('connection', (near) => {
      const far = new WebSocket(`ws://127.0.0.1:${obs.port}`);
      far.on('message', (text) => near.send(String(text))).on('error', () => {});
      near.on('close', () => far.close()).on('error', () => {});
      near.on('message', (text) => {
        const { d } = JSON.parse(text);
        const kinds = (d.requests ?? [d]).map((request) => request.requestType);
        if (kinds.some((kind) => kind?.startsWith('Set'))) changes.push(kinds.sort());
        far.send(String(text));
      });
    });
    t.after(() => server.close());
    await once(server, 'listening');
    return { port: server.address().port, changes };
  }

  test('sources, filters and text follow the look without png_obs, and rest at exit', async (t) => {
    const [scene, sign] = [await addScene('In/Out'), await obs.goLive()];
    await addColour(scene, 'Wall', 0xffffffff);
    await addFilter('Wall', 'Cold/Dim');
    await addColour(scene, 'AC/DC', RED);
    const inputSettings = { text: 'stale', font: { face: 'Sans', size: 60 }, color1: RED, color2: RED };
    await obs.call('CreateInput', { sceneName: sign, inputName: 'Sign', inputKind: 'text_ft2_source_v2', inputSettings });
    const untilSign = (isDrawn) => until('the sign', async () => (await obs.drawnBox(sign)).right > 0 === isDrawn);
    await untilSign(true);
    const bridge = await lookBridge(t, outfits({
      rock: `"obs/visible/${scene}/AC/DC" = true, "obs/text/Sign" = "Rock \\"on\\" %s"`,
      cold: '"obs/filter/Wall/Cold/Dim" = true',
      bare: `"obs/visible/${scene}/Wall" = false`,
    }));
    await bridge.start();
    await obs.untilColour(scene, 'white');
    await untilSign(false);

    await wear(bridge, 'rock');
    await obs.untilColour(scene, 'red');
    await untilSign(true);
    const shown = await obs.call('GetInputSettings', { inputName: 'Sign' });
    assert.deepEqual(shown.inputSettings, { ...inputSettings, text: 'Rock "on" %s' });
    await wear(bridge, 'cold');
    await obs.untilColour(scene, 'blue');
    await untilSign(false);
    await wear(bridge, 'bare');
    await obs.untilColour(scene, 'blank');
    assert.deepEqual(await warningsOf(bridge, 'obs_look'), []);
    await bridge.stop();
    await obs.untilColour(scene, 'white');
  });

  test('what OBS lacks is reported once, and works as soon as it is added', async (t) => {
    const scene = await addScene('Lacking');
    await addColour(scene, 'Here', 0xffffffff, false);
    await addColour(scene, 'Unnamed', RED, false);
    const present = `"obs/visible/${scene}/Here" = true`;
    const bridge = await lookBridge(t, outfits({
      all: `"obs/filter/Here/Late" = true, "obs/text/Here" = "x", "obs/visible/${scene}/Later" = true, ${present}`,
    }));
    await bridge.start();
    for (const preset of ['all', 'plain', 'all']) {
      await wear(bridge, preset);
      await obs.untilColour(scene, preset === 'all' ? 'white' : 'blank');
    }
    assert.equal((await warningsOf(bridge, 'obs_look')).length, 3);
    await bridge.assertLogged('does nothing, as OBS has no', 3);

    await addFilter('Here', 'Late');
    await addColour(scene, 'Later', 0xff00ff00, false);
    await obs.untilColour(scene, 'green');
    assert.match((await warningsOf(bridge, 'obs_look')).join('\n'), /^"obs\/text\/Here" .* no Text source.*$/);

    bridge.writeSettings(`${obs.settings}${outfits({ all: present })}`);
    await bridge.ok('reload');
    await obs.untilColour(scene, 'white');
  });

  test("one event is one batch, with the avatar's picture", async (t) => {
    const scene = await addScene('Mood');
    await addColour(scene, 'Rain', 0xffffffff);
    await addFilter('Rain', 'Blue');
    const extra =
      `[look.groups.mood.presets.sad]\n"obs/visible/${scene}/Rain" = true\n` +
      '"obs/filter/Rain/Blue" = true\n"layer/tear" = "props/badge.png"\n';
    const bridge = addProps(await pictureBridge(t, obs, { ...AVATAR, 'sad.png': 'cyan' }, { extra }));
    const { port, changes } = await tap(t);
    bridge.writeSettings(bridge.settings.replace(`port = ${obs.port}`, `port = ${port}`));
    await bridge.start();
    await bridge.untilLink('png_obs');
    await obs.untilColour(scene, 'blank');
    changes.length = 0;
    await bridge.ok('show', { mood: 'sad' });
    await obs.untilColour(scene, 'blue');
    assert.equal(columnsOf(await obs.screenshot(bridge.scene)), 'cyan cyan cyan yellow');
    assert.deepEqual(changes, [[...Array(4).fill('SetSceneItemEnabled'), 'SetSourceFilterEnabled']]);
  });

  test("a rule hides a layer, and a source that shows again afterwards", async (t) => {
    const scene = await addScene('Away');
    await addColour(scene, 'Camera', RED);
    const extra =
      '[look.base]\n"layer/badge" = "props/badge.png"\n[[look.rules]]\nname = "gone"\nwhen = "away"\n' +
      `hide = ["layer/badge", "obs/visible/${scene}/Camera"]\n`;
    const bridge = await addProps(await pictureBridge(t, obs, AVATAR, { extra })).start();
    for (const value of [false, true, false]) {
      await bridge.ok('flag', { name: 'away', value });
      await obs.untilColour(bridge.scene, value ? 'blank' : 'yellow', [0.72, 0.5]);
      await obs.untilColour(scene, value ? 'blank' : 'red');
    }
  });

  test("bindings go on while png_obs lacks the user's source, and pass to obs_look", async (t) => {
    const scene = await addScene('Stuck');
    await addColour(scene, 'Lamp', RED, false);
    const extra = outfits({ lit: `"obs/visible/${scene}/Lamp" = true` });
    const bridge = await (await pictureBridge(t, obs, AVATAR, { table: 'source = "Nobody"', extra })).start();
    await bridge.untilLink('png_obs', 'failed');
    await wear(bridge, 'lit');
    await obs.untilColour(scene, 'red');
    bridge.writeSettings(`${obs.settings}${extra}`);
    await bridge.ok('reload');
    await bridge.untilLink('obs_look');
    await obs.untilColour(scene, 'red');
  });

  test("the user's own source cannot show layers, and says so", async (t) => {
    const sceneName = await addScene('Plain');
    await obs.call('CreateInput', { sceneName, inputName: 'Portrait', inputKind: 'image_source' });
    const bridge = await addProps(await pictureBridge(t, obs, AVATAR, { table: 'source = "Portrait"', extra: LAYERS })).start();
    await bridge.untilLink('png_obs');
    assert.match((await warningsOf(bridge, 'png_obs')).join(), /"Portrait" holds one picture.*layer\/cape.*use scene/);
  });

  test("layers stack in order, hop with the avatar, and leave the user's sources in place", async (t) => {
    const bridge = addProps(await pictureBridge(t, obs, AVATAR, { life: true, extra: `hop_px = 40\n${LAYERS}` }));
    await obs.call('CreateScene', { sceneName: bridge.scene });
    await addColour(bridge.scene, 'Backdrop', RED, false);
    await bridge.start();
    await tryOutfits(bridge, () => obs.screenshot(bridge.scene));
    const names = (await obs.items(bridge.scene)).map((item) => item.sourceName);
    assert.deepEqual([names[0], names.length], ['Backdrop', 7]);

    await wear(bridge, 'dressed');
    await bridge.ok('mouth', { envelope: SHOUTING });
    await until('a hop', async () => {
      const png = await obs.screenshot(bridge.scene);
      const { top } = boxOf(png);
      if (top > 30) return false;
      const row = [-3, -1, 1, 3].map((x) => [0.5 + (x * png.height) / 8 / png.width, (top + 2) / png.height]);
      assert.equal(row.map((point) => colourAt(png, point)).join(' '), COLUMNS.dressed);
      return true;
    });
    await bridge.stop();
    await until('every layer to go', async () => (await obs.drawnBox(bridge.scene)).right === 0);
  });

  test('a reset holds across a killed bridge and a restarted OBS, inside a group too', async (t) => {
    const scene = await addScene('Room');
    const group = await addScene('Hats/Caps');
    await addColour(group, 'Hat', RED, false);
    await obs.call('CreateSceneItem', { sceneName: scene, sourceName: group });
    const [direct, within] = [group, scene].map((name) => `"obs/visible/${name}/Hat" = true`);
    const rule = `[[look.rules]]\nname = "raided"\nwhen = "raid"\nset = { ${direct} }\n`;
    const bridge = await (await lookBridge(t, rule)).start();
    const raid = (value) => bridge.ok('flag', { name: 'raid', value });
    await raid(true);
    await obs.untilColour(scene, 'red');
    await obs.quit();
    await raid(false);
    turnIntoGroup(group);
    await obs.start();
    assert.deepEqual((await obs.call('GetGroupList')).groups, [group]);
    await obs.untilColour(scene, 'blank');

    await raid(true);
    await obs.untilColour(scene, 'red');
    await bridge.stop('SIGKILL');
    assert.equal(await obs.colour(scene), 'red');
    bridge.writeSettings(`${obs.settings}${rule.replace(direct, within)}`);
    await bridge.start();
    await obs.untilColour(scene, 'blank');
  });
});

describe('on the stage', () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  async function openStage(t, settings, pictures) {
    const bridge = addProps(await stageBridge(t, settings, pictures));
    bridge.writeSettings(`${settings}${LAYERS}`);
    await bridge.ok('reload');
    const page = await openPage(t, browser, `${bridge.url}/stage`, { viewport: { width: 320, height: 240 } });
    return { bridge, page };
  }

  test('layers stack in order, the page is told no path, and a bad file is passed over', async (t) => {
    const { bridge, page } = await openStage(t, `${STILL}${PICTURES}`, AVATAR);
    await tryOutfits(bridge, () => pixelsOf(page));
    const feed = new WebSocket(`${bridge.url.replace('http', 'ws')}/stage/feed`, { origin: bridge.url });
    const [news] = await once(feed, 'message');
    feed.terminate();
    assert.equal(JSON.parse(news).figure.layers.length, 5);
    assert.doesNotMatch(String(news), /props|\.png/);

    bridge.write('props/badge.png', 'not a picture');
    await bridge.ok('reload');
    await wear(bridge, 'dressed');
    await bridge.untilLogged(/cannot show .*badge\.png/);
    await until('the rest', async () => columnsOf(await pixelsOf(page)) === 'blue red green green');
  });

  test('layers hop with pictures, and with the character', async (t) => {
    const [life, stage] = ['[life]\nseed = 7\n', '[stage]\nhop = 2\nfps = 30\n'];
    const { bridge, page } = await openStage(t, `${life}${stage}[pictures]\nfolder = "art"\n`, AVATAR);
    await wear(bridge, 'dressed');
    const lift = `-new DOMMatrix(getComputedStyle(document.querySelector('.layered').lastChild).transform).f`;
    async function untilHop() {
      await untilColour(page, 'green', [0.55, 0.5]);
      await bridge.ok('mouth', { envelope: SHOUTING });
      // With a hop of 2, pictures rest 12 pixels down and the character rises by 6.
      const middle = (await page.locator('.layered > svg').count()) ? 2 : -8;
      await until('a rest', async () => (await page.evaluate(lift)) < middle);
      await until('a hop', async () => (await page.evaluate(lift)) > middle);
    }
    await untilHop();
    bridge.writeSettings(`${life}${stage}${LAYERS}`);
    await bridge.ok('reload');
    await page.locator('.layered > svg').waitFor();
    await untilHop();
  });
});

test('check names what is wrong with a binding', async (t) => {
  const bridge = addProps(await Bridge.create(t));
  for (const [binding, complaint] of [
    ['"obs/visible/Hat" = true', /two names with a slash/],
    ['"obs/filter/Hat/" = true', /two names with a slash/],
    ['"obs/visible/Live/Hat" = "yes"', /true or false/],
    ['"layer/hat" = true', /must be a picture's path/],
    ['"layer/hat" = "props/hat.png"', /there is none at .*hat\.png/],
    ['"layer/hat" = "bridge.toml"', /must be a picture or a video/],
    ['"layer/hat" = { file = "props/cape.png", z = 1 }', /order = -1/],
    ['"layer/hat" = { file = "props/cape.png", order = 0.5 }', /whole number/],
  ]) {
    bridge.writeSettings(`[look.base]\n${binding}\n`);
    assert.match((await bridge.command(['check'])).stderr, complaint);
  }
});
