import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { Bridge, SHARED } from './support/bridge.js';
import { launchBrowser, pixelsOf } from './support/browser.js';
import { hangs, modelSettings, openModel, patchOf, untilWarned, VIEWPORT } from './support/model.js';
import { boxOf, hold } from './support/obs.js';
import { STILL, untilDrawn, untilFadedIn } from './support/stage.js';
import { COLOURS, makeVrm, makeVrma, turn } from './support/vrm.js';
import { sleep, until } from './support/wait.js';

const FULL = 'shot = "full"';
const CLIPS = '[clips]\nfolder = "clips"';
const isNear = (value, wanted, slack = 2) => Math.abs(value - wanted) <= slack;
const isRaised = (arm, { Face }) => hangs(arm) && arm.top < Face.top;

/** A look whose group `now` has these presets, and starts with none of them. */
function presets(named) {
  const lines = Object.entries(named).map(([name, bindings]) => `presets.${name} = { ${bindings} }`);
  return `[look.groups.now]\ndefault = "none"\npresets.none = {}\n${lines.join('\n')}`;
}
const select = (bridge, now) => bridge.ok('select', { presets: { now } });

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

describe('a model on the stage', { concurrency: 2 }, () => {
  for (const version of [0, 1]) {
    test(`VRM ${version} faces the camera, moves as told, talks and shows moods`, async (t) => {
      const look = presets({
        down: '"pose/pitch" = -0.3',
        up: '"pose/pitch" = 0.3, "pose/yaw" = 0.3',
        tipped: '"pose/roll" = 0.3',
        glance: '"pose/gaze_x" = 0.3, "pose/gaze_y" = 0.3, "pose/eye_left" = 0',
      });
      const { bridge, see } = await openModel(t, browser, { model: { version }, settings: modelSettings(look) });
      const rest = await see(({ Nose }) => Nose.area > 0);
      assert.ok(hangs(rest.LeftArm) && hangs(rest.RightArm) && rest.LeftArm.x > rest.RightArm.x);
      assert.equal(rest.Mouth.area + rest.Smile.area + rest.Frown.area, 0);

      await select(bridge, 'down');
      await see(({ Nose }) => Nose.y > rest.Nose.y + 8);
      await select(bridge, 'up');
      await see(({ Nose }) => Nose.y < rest.Nose.y - 8 && Nose.x > rest.Nose.x + 8);
      await select(bridge, 'tipped');
      await see(({ Hat, LeftEye, RightEye }) => Hat.x > rest.Hat.x + 8 && LeftEye.y > RightEye.y + 5);
      await select(bridge, 'glance');
      await see(({ Nose, LeftEye, RightEye }) =>
        isNear(Nose.x, rest.Nose.x) && LeftEye.area === 0 && RightEye.x > rest.RightEye.x + 6 && RightEye.y < rest.RightEye.y - 6);
      await select(bridge, 'none');

      await bridge.ok('mouth', { envelope: hold(1) });
      const { Mouth: wide } = await see(({ Mouth }) => Mouth.area > 0 && isNear(Mouth.height, Mouth.width, 1));
      await bridge.ok('show', { mood: 'happy' });
      await see(({ Smile, Mouth }) => isNear(Smile.height, 0.7 * Smile.width) && isNear(Mouth.height, 0.65 * wide.height));
      await bridge.ok('show', { mood: 'surprised' });
      await see(({ Smile, Gasp }) => Smile.area === 0 && Gasp.area > 0);
      await bridge.ok('segment', { utterance_id: 'u', visemes: [[0, 'I'], [60000, 'sil']] });
      await bridge.ok('playback', { utterance_id: 'u', state: 'playing', played_ms: 0 });
      await see(({ Mouth }) => Mouth.width > 1.4 * wide.width);
    });
  }

  test('every shot fits a tiny, big-headed model, with her mouth in view', async (t) => {
    const { bridge, page, see, apply } = await openModel(t, browser, { model: { scale: 0.1, headScale: 3 } });
    await bridge.ok('mouth', { envelope: hold(1) });
    const fits = ({ Hat, Mouth, Face }) => Hat.top > 4 && Hat.top < 30 && Mouth.area > 0 && Face.bottom < VIEWPORT.height;
    const bust = await see(fits);
    await apply(modelSettings('shot = "half"'));
    const half = await see((seen) => fits(seen) && seen.Face.width < bust.Face.width - 4);
    assert.equal(half.Body.bottom, VIEWPORT.height);
    await apply(modelSettings(`${FULL}\nbackground = "#123456"`));
    const full = await see((seen) => fits(seen) && seen.Body.bottom < VIEWPORT.height);
    assert.equal(patchOf(full.pixels, [0x12, 0x34, 0x56]).top, 0);
    await page.setViewportSize({ width: 60, height: 200 });
    await see(({ LeftArm, RightArm, Hat }) => Hat.top > 30 && RightArm.left > 0 && LeftArm.right < 60);
  });

  test('bases follow the state, and fill in the arms that they leave out', async (t) => {
    const files = {
      'clips/idle.vrma': makeVrma({ turns: { leftUpperArm: turn('z', 85), rightUpperArm: turn('z', 0) }, hips: [5, 0.9, 3] }),
      'clips/ponder.vrma': makeVrma({ turns: { rightUpperArm: turn('z', -85) }, isJson: true }),
    };
    const namelessNodes = (json) => json.nodes.forEach((node) => delete node.name);
    const settings = modelSettings(`${FULL}\nbase_clips = { thinking = "Ponder", talking = "chat" }\n${CLIPS}`);
    const { bridge, see } = await openModel(t, browser, { model: { version: 0, edit: namelessNodes }, files, settings });
    const idle = await see();
    assert.ok(isRaised(idle.LeftArm, idle) && hangs(idle.RightArm) && !isRaised(idle.RightArm, idle));
    assert.ok(isNear(idle.Face.x, VIEWPORT.width / 2));
    await bridge.ok('show', { state: 'thinking' });
    await see((seen) => isRaised(seen.RightArm, seen) && hangs(seen.LeftArm) && !isRaised(seen.LeftArm, seen));
    await bridge.ok('show', { state: 'listening' });
    await see((seen) => isRaised(seen.LeftArm, seen) && !isRaised(seen.RightArm, seen));
    await untilWarned(bridge, /base_clips\.talking names "chat"/);
  });

  test('one base fades into the next, rather than cutting', async (t) => {
    const files = { 'clips/ponder.vrma': makeVrma({ turns: { rightUpperArm: turn('z', -85) } }) };
    const settings = modelSettings(`${FULL}\nbase_clips = { thinking = "ponder" }\n${CLIPS}`);
    const { bridge, page, see } = await openModel(t, browser, { files, settings });
    assert.ok(hangs((await see()).RightArm));
    // The page's clock moves one frame for each look, so that a slow machine cannot miss the swing.
    await page.evaluate(() => {
      window.frameTime = document.timeline.currentTime;
      Object.defineProperty(document.timeline, 'currentTime', { get: () => window.frameTime });
    });
    await bridge.ok('show', { state: 'thinking' });
    await until('the arm, which is upright in both, to be level', async () => {
      await page.evaluate(() => (window.frameTime += 100));
      const { RightArm } = await see();
      return RightArm.width > RightArm.height;
    }, { timeout: 30000 });
  });

  test('a clip is performed on its own bones: by name, by the picker and by a mood', async (t) => {
    const files = {
      'clips/Waving_01.vrma': makeVrma({
        turns: { leftUpperArm: turn('z', 85), rightUpperArm: turn('z', 0) },
        gaze: turn('y', 20),
        expressions: { angry: 1 },
        seconds: 600,
      }),
      'models/point.vrma': makeVrma({ turns: { rightUpperArm: turn('z', -85) }, seconds: 4 }),
      'clips/broken.vrma': 'not a clip',
    };
    const settings = modelSettings(`shot = "half"\n${CLIPS}\nmoods = { happy = "point" }`);
    const { bridge, see } = await openModel(t, browser, { files, settings });
    const rest = await see();
    const isAtRest = ({ LeftArm, RightArm, Frown }) =>
      isNear(LeftArm.top, rest.LeftArm.top) && isNear(RightArm.top, rest.RightArm.top) && Frown.area === 0;
    await untilWarned(bridge, /broken\.vrma: it is damaged/);
    assert.ok((await bridge.ok('list')).clips.includes('point'));

    assert.equal((await bridge.ok('perform', { clip: 'wave', nearest: true })).clip, 'Waving_01');
    const waving = await see((seen) => isRaised(seen.LeftArm, seen) && seen.Frown.area > 0 && seen.LeftEye.x > rest.LeftEye.x + 4);
    assert.deepEqual(waving.RightArm, rest.RightArm);
    await bridge.ok('stop');
    await see(isAtRest);
    await bridge.ok('mouth', { envelope: hold(0.5), text: '<mood:happy>Hello' });
    await see((seen) => isRaised(seen.RightArm, seen));
    await see(isAtRest);
  });

  test("a clip halves the rest of the head's motion", async (t) => {
    const files = { 'models/point.vrma': makeVrma({ turns: { rightUpperArm: turn('z', -85) }, seconds: 600 }) };
    const { bridge, see } = await openModel(t, browser, { files, settings: modelSettings('[look.base]\n"pose/yaw" = 0.4') });
    const aside = ({ Nose }) => Nose.x - VIEWPORT.width / 2;
    const whole = aside(await see((seen) => aside(seen) > 19));
    await bridge.ok('perform', { clip: 'point' });
    await see((seen) => isRaised(seen.RightArm, seen) && isNear(aside(seen), whole / 2));
  });

  test('what swings is not thrown by a pose that changed while the page was paused', async (t) => {
    const swingHat = ({ nodes, extensions, extensionsUsed }) => {
      const hat = nodes.findIndex(({ name }) => name === 'Hat');
      nodes[hat].children = [nodes.push({ translation: [0, 0.3, 0] }) - 1];
      const joints = [hat, nodes.length - 1].map((node) => ({ node, stiffness: 0, dragForce: 1 }));
      extensions.VRMC_springBone = { specVersion: '1.0', springs: [{ joints }] };
      extensionsUsed.push('VRMC_springBone');
    };
    const settings = modelSettings(presets({ tipped: '"pose/roll" = 0.4' }));
    const { bridge, page, see } = await openModel(t, browser, { model: { edit: swingHat }, settings });
    const rest = await see();
    await page.evaluate(() => {
      const request = requestAnimationFrame;
      const held = [];
      window.requestAnimationFrame = (callback) => held.push(callback) && 0;
      window.resume = () => {
        window.requestAnimationFrame = request;
        for (const callback of held) requestAnimationFrame(callback);
      };
    });
    await select(bridge, 'tipped');
    await sleep(1500);
    await page.evaluate(() => window.resume());
    // With no stiffness, a hat that had been left behind would stay there.
    await see(({ Hat }) => Hat.x > rest.Hat.x + 20);
  });

  test('shapes, parts and tints come and go, and a name that she lacks is reported', async (t) => {
    const look = presets({
      dressed: '"shape/blush" = 1, "shape/Joy" = 1, "part/hat" = false, "tint/arm" = "#000", "tint/LeftArm" = "#fff"',
      slip: '"shape/smirk" = 1, "part/cape" = false',
    });
    const { bridge, page, see } = await openModel(t, browser, { settings: modelSettings(look) });
    await untilFadedIn(page);
    const rest = await see();
    await select(bridge, 'dressed');
    await see(({ Blush, Smile, Hat, LeftArm, pixels }) =>
      Blush.area > 0 && Smile.area > 0 && Hat.area === 0 && LeftArm.area === rest.LeftArm.area &&
      isNear(patchOf(pixels, [0, 0, 0]).x, rest.RightArm.x));
    await select(bridge, 'slip');
    await see(({ pixels }) => pixels.data.equals(rest.pixels.data));
    await untilWarned(bridge, /no expression "smirk".*Blush/);
    await untilWarned(bridge, /no part with "cape".*Hat/);
  });

  test('a new model takes over in one frame and frees the old, which a broken one leaves on', async (t) => {
    const files = {
      'models/cut.vrm': makeVrm().subarray(0, 2000),
      'models/clip.vrm': makeVrma(),
      'models/other.vrm': makeVrm({ version: 0, colours: { Hat: COLOURS.Blush } }),
    };
    const { bridge, page, see, apply } = await openModel(t, browser, { files });
    await see();
    await apply(modelSettings('', 'cut.vrm'));
    await untilWarned(bridge, /cut\.vrm: it is damaged/);
    await apply(modelSettings('', 'clip.vrm'));
    await untilWarned(bridge, /clip\.vrm: it is not a VRM model/);
    assert.ok((await see()).Hat.area > 0);

    const swap = await page.evaluateHandle(() => {
      const old = document.querySelector('canvas');
      const done = new Promise((resolve) => new MutationObserver(resolve).observe(old.parentNode, { childList: true }));
      // Observers run before the frame is shown, while what was drawn in it can still be read.
      return { seen: done.then(() => {
        const copy = new OffscreenCanvas(1, 1).getContext('2d');
        copy.drawImage(document.querySelector('canvas'), 100, 60, 1, 1, 0, 0, 1, 1);
        const isDrawn = copy.getImageData(0, 0, 1, 1).data[3] === 255;
        return { count: document.querySelectorAll('canvas').length, isDrawn, isFreed: old.getContext('webgl2').isContextLost() };
      }) };
    });
    await apply(modelSettings('', 'other.vrm'));
    assert.deepEqual(await swap.evaluate(({ seen }) => seen), { count: 1, isDrawn: true, isFreed: true });
    await see(({ Hat, Blush }) => Hat.area === 0 && Blush.area > 0);
    assert.deepEqual((await bridge.ok('status')).adapters.stage.warnings ?? [], []);
  });

  test('she is drawn no more often than max_fps, and not at all once she is still', async (t) => {
    const settings = modelSettings().replace('max_fps = 10', 'max_fps = 2');
    const { bridge, page, see } = await openModel(t, browser, { settings });
    await see();
    await page.evaluate(() => {
      const gl = document.querySelector('canvas').getContext('webgl2');
      const clear = gl.clear.bind(gl);
      window.renders = [];
      gl.clear = (mask) => (window.renders.push(performance.now()), clear(mask));
    });
    await bridge.ok('mouth', { envelope: hold(1) });
    const renders = await until('five renders', () => page.evaluate(() => window.renders.length >= 5 && window.renders));
    assert.ok(renders[4] - renders[0] > 1000, String(renders));
    await bridge.ok('stop');
    await until('no more renders', () => page.evaluate(() => performance.now() - window.renders.at(-1) > 1500));
  });

  test('a preview shows a model of the library on its own page, whatever is on air', async (t) => {
    const files = { 'models/ミク 2.vrm': makeVrm(), 'models/notes.txt': 'mine', 'outside.vrm': makeVrm() };
    const query = `?preview=${encodeURIComponent('ミク 2.vrm')}&shot=full`;
    const { bridge, page, see } = await openModel(t, browser, { files, query, settings: '[stage]\navatar = "none"\n' });
    await see(({ Body, LeftArm }) => Body.bottom < VIEWPORT.height && hangs(LeftArm));
    await page.goto(`${bridge.url}/stage?preview=gone.vrm`);
    assert.match(await page.locator('#problem').textContent(), /gone\.vrm: it cannot be opened/);
    for (const name of ['notes.txt', '..%2Foutside.vrm', '..%5Coutside.vrm', '']) {
      assert.equal((await fetch(`${bridge.url}/stage/model?name=${name}`)).status, 404, name);
    }
  });

  test('no other figure loads the 3D libraries', async (t) => {
    const { page } = await openModel(t, browser, { settings: `${STILL}[stage]\n` });
    await untilDrawn(page);
    const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    assert.deepEqual(fetched.filter((name) => /bundle|model/.test(name)), []);
  });

  test('wrong settings are named', async (t) => {
    const bridge = await Bridge.create(t);
    for (const [settings, problem] of [
      ['[stage]\navatar = "model"', /needs a VRM file/],
      [modelSettings(), /there is no file .*me\.vrm/],
      ['[stage]\nbackground = "gren"', /"gren" is not a colour/],
      ['[look.base]\n"tint/hair" = "pinkish"', /must be a colour/],
    ]) {
      bridge.writeSettings(settings);
      const { code, stderr } = await bridge.command(['check']);
      assert.equal(code, 2);
      assert.match(stderr, problem);
    }
  });

  const folder = path.join(SHARED, 'assets/vrm');
  test("other people's models stand whole, with their arms down", { skip: !fs.existsSync(folder) }, async (t) => {
    const names = fs.readdirSync(folder).filter((name) => name.endsWith('.vrm'));
    const files = Object.fromEntries(names.map((name) => [`models/${name}`, fs.readFileSync(path.join(folder, name))]));
    files['models/idle_loop.vrma'] = fs.readFileSync(path.join(SHARED, 'assets/vrma/idle_loop.vrma'));
    const settingsOf = (name) => modelSettings(FULL, name).replace('max_fps = 10', 'max_fps = 1');
    const { bridge, page, see, apply } = await openModel(t, browser, { files, settings: settingsOf('me.vrm') });
    await see();
    for (const name of names) {
      const old = await page.$('canvas');
      await apply(settingsOf(name));
      await old.waitForElementState('hidden', { timeout: 60000 });
      const { left, top, right, bottom } = boxOf(await pixelsOf(page));
      const what = `${name} at ${[left, top, right, bottom]}`;
      assert.ok(top > 4 && top < 30 && bottom < VIEWPORT.height && bottom - top > 100, what);
      // Arms that are held out span about the body's height. One file is a chart, not a person.
      assert.ok(name.startsWith('VRMC_') || right - left < 0.55 * (bottom - top), what);
      assert.deepEqual((await bridge.ok('status')).adapters.stage.warnings ?? [], []);
    }
  });
});
