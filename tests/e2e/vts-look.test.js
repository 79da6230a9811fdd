import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { MODELS } from './support/vts/models.js';
import {
  FURIOUS,
  GLASSES,
  NO_LIFE,
  SMILE,
  assertBetween,
  column,
  connected,
  hum,
  median,
  nextFrames,
  prepare,
  sent,
  settingsFor,
  untilExpressions,
  warnings,
} from './support/vts/scene.js';
import { sleep, until } from './support/wait.js';

const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];

/** A group "outfit" that starts on an empty preset, "plain". */
function wardrobe(presets, transition = 250) {
  const lines = Object.entries(presets).map(([name, values]) => `presets.${name} = { ${values} }`);
  return `\n[look]\ntransition_ms = ${transition}
[look.groups.outfit]\ndefault = "plain"\npresets.plain = {}\n${lines.join('\n')}\n`;
}

const wear = (bridge, preset) => bridge.ok('select', { presets: { outfit: preset } });
const untilEqual = (read, expected) => until(JSON.stringify(expected), () => isDeepStrictEqual(read(), expected));
const untilInput = (vts, name, value) => untilEqual(() => vts.frames.at(-1)?.values[name], value);
const tints = (vts) => Object.fromEntries([...vts.puppet.tints].map(([mesh, { colour }]) => [mesh, colour]));
const untilTints = (vts, expected) => untilEqual(() => tints(vts), expected);
const items = (vts) => [...vts.items.values()].map(({ fileName, pin }) => fileName + (pin ? ` on ${pin.artMeshID}` : ''));
const untilItems = (vts, ...expected) => untilEqual(() => items(vts).sort(), expected);

describe('parameters', { concurrency: 2 }, () => {
  test('they ease together in the face’s frames, over life, and are let go', async (t) => {
    const puffed = '"vts/parameter/CheekPuff" = 1, "vts/parameter/TailWag" = -4, "vts/parameter/FaceAngleX" = 25';
    const { vts, bridge } = await connected(t, { settings: wardrobe({ puffed }, 800) });
    const { min, max } = await until('the custom input', () => vts.puppet.inputs.get('TailWag'));
    assert.deepEqual([min, max], [-4, 1]);
    await bridge.untilLogged('created the input TailWag');
    await wear(bridge, 'puffed');
    await untilInput(vts, 'CheekPuff', 1);
    await untilInput(vts, 'FaceAngleX', 25);
    await wear(bridge, 'plain');
    await untilInput(vts, 'CheekPuff', undefined);
    const held = vts.frames.map(({ values }) => values).filter((values) => 'CheekPuff' in values);
    assert.ok(held.every((values) => Math.abs(values.TailWag + 4 * values.CheekPuff) < 1e-3));
    assert.ok(held.every((values) => 'MouthOpen' in values));
    assert.ok(held.filter(({ CheekPuff }) => CheekPuff > 0.1 && CheekPuff < 0.9).length > 4);
    assert.equal(held.at(-1).CheekPuff, 0);
    assert.notEqual(held.at(-1).FaceAngleX, 25);
  });

  test('with life off they are held slowly and alone, and then nothing is sent', async (t) => {
    const settings = NO_LIFE + wardrobe({ puffed: '"vts/parameter/CheekPuff" = 0.7' }, 0);
    const { vts, bridge } = await connected(t, { settings });
    await wear(bridge, 'puffed');
    const frames = await nextFrames(vts, 6);
    for (const { values, faceFound } of frames) assert.deepEqual([values, faceFound], [{ CheekPuff: 0.7 }, false]);
    assertBetween(median(frames.slice(1).map(({ time }, i) => time - frames[i].time)), 100, 900, 'the gap');
    await hum(bridge, 30);
    await until('both', () => vts.frames.some(({ values }) => values.MouthOpen > 0 && values.CheekPuff === 0.7));
    await bridge.ok('stop');
    await untilInput(vts, 'MouthOpen', undefined);
    assert.equal(vts.frames.findLast(({ values }) => 'MouthOpen' in values).values.MouthOpen, 0);
    await wear(bridge, 'plain');
    await untilInput(vts, 'CheekPuff', 0);
    assert.equal(vts.frames.at(-1).weights.CheekPuff, 0);
    const count = vts.frames.length;
    await sleep(600);
    assert.equal(vts.frames.length, count);
  });

  test('one that is taken, or cannot be created, costs the others nothing', async (t) => {
    const all = ['CheekPuff', 'TongueOut', 'Tail_Wag'].map((name) => `"vts/parameter/${name}" = 1`);
    const { vts, bridge } = await connected(t, { settings: NO_LIFE + wardrobe({ all }, 0) });
    const release = vts.holdInput('TongueOut');
    await wear(bridge, 'all');
    await bridge.untilLogged('another plugin took the input TongueOut');
    await untilInput(vts, 'CheekPuff', 1);
    release();
    await untilEqual(() => vts.frames.at(-1).values, { CheekPuff: 1, TongueOut: 1 });
    await bridge.assertLogged('would not create the input "Tail_Wag"');
    bridge.writeSettings(settingsFor(vts, NO_LIFE + wardrobe({ all: '' }, 0)));
    await untilEqual(() => vts.frames.at(-1).values, { CheekPuff: 0, TongueOut: 0 });
    await until('the warning to go', async () => !(await warnings(bridge)));
  });
});

describe('expressions', { concurrency: 2 }, () => {
  const settings =
    `expressions = { angry = "${FURIOUS}" }` +
    wardrobe({
      cross: `"vts/expression/${FURIOUS}" = true, "vts/expression/Glasses" = true`,
      calm: '"vts/expression/furious" = false',
      clever: '"vts/expression/glasses" = true, "vts/expression/smile" = true',
    });

  test('one that a mood shares stays until neither wants it, and false keeps it off', async (t) => {
    const { vts, bridge } = await connected(t, { settings });
    await bridge.ok('show', { mood: 'angry' });
    await wear(bridge, 'cross');
    await untilExpressions(vts, FURIOUS, GLASSES);
    await wear(bridge, 'plain');
    await untilExpressions(vts, FURIOUS);
    await wear(bridge, 'cross');
    await bridge.ok('show', { mood: 'neutral' });
    await untilExpressions(vts, FURIOUS, GLASSES);
    assert.equal(vts.expressionChanges.filter(({ file }) => file === FURIOUS).length, 1);
    await bridge.ok('show', { mood: 'angry' });
    await wear(bridge, 'calm');
    await untilExpressions(vts);
    await wear(bridge, 'plain');
    await untilExpressions(vts, FURIOUS);
  });

  test('after a crash the bridge’s own goes off, and the user’s stays', async (t) => {
    const { vts, bridge } = await connected(t, { settings });
    vts.puppet.expressions.add(GLASSES);
    await wear(bridge, 'clever');
    await untilExpressions(vts, GLASSES, SMILE);
    await bridge.stop('SIGKILL');
    bridge.writeSettings(settingsFor(vts, wardrobe({ clever: '' })));
    await bridge.start();
    await untilExpressions(vts, GLASSES);
    await bridge.stop();
    assert.ok(vts.expressionChanges.every(({ file }) => file === SMILE));
  });
});

test('tints ease, and the longer part shows over the shorter without a flash', async (t) => {
  const red = '"vts/tint/HAIR" = "#f00"';
  const streak = `${red}, "vts/tint/front" = [0, 0, 255], "vts/tint/頬" = "#10203040"`;
  const { vts, bridge } = await connected(t, { settings: NO_LIFE + wardrobe({ red, streak }, 600) });
  await wear(bridge, 'red');
  await untilTints(vts, { Hair_Back: RED, Hair_Front: RED });
  assert.ok(vts.tintChanges.splice(0).some(({ colour }) => colour[1] > 0 && colour[1] < 255));
  await wear(bridge, 'streak');
  await untilTints(vts, { Hair_Back: RED, Hair_Front: BLUE, 頬: [16, 32, 48, 64] });
  await wear(bridge, 'red');
  await untilTints(vts, { Hair_Back: RED, Hair_Front: RED });
  const hair = vts.tintChanges.filter(({ mesh }) => mesh !== '頬');
  assert.ok(hair.every(({ mesh, colour }) => mesh === 'Hair_Front' && colour[1] === 0));
  await wear(bridge, 'plain');
  await untilTints(vts, {});
});

test('a tint of a numbered mesh leaves longer numbers alone', async (t) => {
  const settings = wardrobe({ red: '"vts/tint/ArtMesh5" = "#f00", "vts/tint/mesh6" = "#f00"' }, 0);
  const { vts, bridge } = await connected(t, { settings });
  vts.editModel({ meshes: ['ArtMesh5', 'ArtMesh50', 'ArtMesh5_L', 'ArtMesh51_ArtMesh5', 'ArtMesh60'] });
  await wear(bridge, 'red');
  await untilTints(vts, { ArtMesh5: RED, ArtMesh5_L: RED, ArtMesh51_ArtMesh5: RED });
});

describe('items', { concurrency: 2 }, () => {
  const settings = wardrobe({
    hat: '"vts/item/head" = { file = "hat.png", x = -0.2, y = 0.6, size = 0.5, order = -3, flip = true }',
    king: '"vts/item/head" = { file = "crown.png", pin = "hair_front" }, "vts/item/hand" = "mug.png"',
    bare: '"vts/item/head" = false',
  });

  test('a slot holds the newest, beside the user’s own', async (t) => {
    const { vts, bridge } = await connected(t, { settings });
    vts.items.set('theirs', { fileName: 'mug.png' });
    await wear(bridge, 'hat');
    await untilItems(vts, 'hat.png', 'mug.png');
    const { positionX, positionY, size, order, flipped } = sent(vts, 'ItemLoadRequest')[0].data;
    assert.deepEqual([positionX, positionY, size, order, flipped], [-0.2, 0.6, 0.5, -3, true]);
    for (let i = 0; i < 40; i++) await wear(bridge, i % 2 ? 'king' : 'hat');
    await untilItems(vts, 'crown.png on Hair_Front', 'mug.png', 'mug.png');
    await wear(bridge, 'bare');
    await untilEqual(() => [...vts.items.keys()], ['theirs']);
  });

  test('an open menu and a full scene are waited out', async (t) => {
    const { vts, bridge } = await connected(t, { settings });
    const untilWarned = (text) => until(text, async () => (await warnings(bridge)).includes(text));
    vts.isMenuOpen = true;
    await wear(bridge, 'hat');
    await untilWarned('menus are closed');
    Object.assign(vts, { isMenuOpen: false, itemLimit: 0 });
    await untilWarned('waits for room');
    vts.itemLimit = 60;
    await untilItems(vts, 'hat.png');
    vts.isMenuOpen = true;
    await wear(bridge, 'plain');
    await untilWarned('menus are closed');
    vts.isMenuOpen = false;
    await untilItems(vts);
    await until('the warnings to go', async () => !(await warnings(bridge)));
  });
});

test('all comes back after a reconnect, a revoke and a new model, and goes at exit', async (t) => {
  const full = `"vts/parameter/TailWag" = 1, "vts/expression/glasses" = true, "vts/tint/face" = "#0000ff",
    "vts/item/head" = { file = "hat.png", pin = "Face" }, "vts/item/hand" = "mug.png"`.replace('\n', '');
  const { vts, bridge } = await connected(t, { settings: NO_LIFE + wardrobe({ full }) });
  async function untilDressed() {
    await nextFrames(vts, 1);
    await untilInput(vts, 'TailWag', 1);
    await untilExpressions(vts, GLASSES);
    await untilTints(vts, { Face: BLUE });
    await untilItems(vts, 'hat.png on Face', 'mug.png');
  }
  await wear(bridge, 'full');
  await untilDressed();
  for (const mishap of ['dropConnections', 'revoke']) {
    const before = vts.connections;
    vts[mishap]();
    await until('a new connection', () => vts.connections > before);
    await untilDressed();
  }
  assert.equal(sent(vts, 'ParameterCreationRequest').length, 2);
  for (const duration of [200, 0]) {
    await vts.loadModel(MODELS.akari, duration);
    await untilDressed();
  }
  await bridge.stop();
  await untilExpressions(vts);
  await untilInput(vts, 'TailWag', 0);
  await untilTints(vts, {});
  await untilItems(vts);
});

test('what the model lacks is reported once, and the rest shows', async (t) => {
  const odd = `"vts/expression/glases" = true, "vts/tint/wing" = "#f00", "vts/tint/face" = "#f00",
    "vts/item/a" = "cape.png", "vts/item/b" = { file = "hat.png", pin = "Horn" }`.replace('\n', '');
  const { vts, bridge } = await connected(t, { settings: wardrobe({ odd }, 0) });
  for (let round = 1; round <= 2; round++) {
    await wear(bridge, 'odd');
    await untilTints(vts, { Face: RED });
    await until('a refused pin', () => sent(vts, 'ItemPinRequest').filter(({ errorID }) => errorID).length === round);
    assert.deepEqual(items(vts), ['hat.png']);
    await wear(bridge, 'plain');
    await untilItems(vts);
  }
  const reports = ['"glases" for the look; did you mean "glasses"', 'mesh with "wing"', 'no item "cape.png"', 'no mesh "Horn"'];
  for (const report of reports) await bridge.assertLogged(report);
  assert.equal(sent(vts, 'ItemLoadRequest').length, 4);
});

test('`vts model` lists the meshes, and by itself puts nothing on', async (t) => {
  const settings = '[look.base]\n"vts/parameter/TailWag" = 1\n"vts/tint/face" = "#f00"\n"vts/item/a" = "hat.png"';
  const { vts, bridge } = await prepare(t, { settings });
  assert.match((await bridge.command(['vts', 'model'])).stdout, /Meshes:\n {2}Hair_Back\n/);
  assert.deepEqual(vts.requests.filter(({ type }) => /Creation|Inject|Tint|Item/.test(type)), []);
});

test('`check` explains a bad binding', async (t) => {
  const { vts, bridge } = await prepare(t);
  for (const [line, expected] of [
    ['"vts/parameter/Tail Wag" = 1', /4 to 32 letters and digits/],
    ['"vts/parameter/TailWag" = "up"', /number/],
    ['"vts/expression/smile" = 1', /true or false/],
    ['"vts/tint/hair" = "#ff00f"', /must be a colour/],
    ['"vts/tint/hair" = [0, 0, 256]', /must be a colour/],
    ['"vts/item/hat" = { size = 0.5 }', /must name an item/],
    ['"vts/item/hat" = { file = "a.png", sise = 1 }', /"sise".*did you mean "size"/],
    ['"vts/item/hat" = { file = "a.png", order = 0 }', /order 0/],
  ]) {
    bridge.writeSettings(settingsFor(vts, `[look.base]\n${line}`));
    const { code, stdout, stderr } = await bridge.command(['check']);
    assert.notEqual(code, 0, line);
    assert.match(stdout + stderr, expected);
  }
});

describe('real speech through the default engine', { concurrency: 2 }, () => {
  /** By vowel, the frames of a word made of it. */
  async function speakVowels(t, model) {
    const { vts, bridge } = await connected(t, { settings: `${NO_LIFE}[lipsync]\n`, model });
    const spoken = {};
    for (const vowel of 'AIUEO') {
      const word = `p${vowel}p${vowel}`.toLowerCase();
      const audio = execFileSync('espeak-ng', ['-z', '-v', 'es', '-s', '110', '--stdout', word]);
      const start = vts.frames.length;
      // Twice, as a stall costs frames, and could cost all of so short a word.
      for (let take = 0; take < 2; take++) {
        const { utterance_id } = await bridge.ok('speak', { audio: audio.toString('base64'), play: false });
        await bridge.client.untilEvent({ utterance_id, phase: 'finished' });
      }
      await untilInput(vts, 'MouthOpen', 0);
      spoken[vowel] = vts.frames.slice(start);
    }
    return spoken;
  }
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

  test('a vowel rig shows each vowel, never more than one mouth’s worth', async (t) => {
    for (const [vowel, frames] of Object.entries(await speakVowels(t, MODELS.vowels))) {
      const total = (shape) => sum(column(frames, `Param${shape}`));
      assert.equal([...'AIUEO'].sort((a, b) => total(b) - total(a))[0], vowel);
      assertBetween(Math.max(...column(frames, `Param${vowel}`)), 0.25, 1, `the peak of ${vowel}`);
      for (const { outputs } of frames) {
        assertBetween(sum([...'AIUEO'].map((shape) => outputs[`Param${shape}`])), 0, 1.001, 'all vowels');
      }
    }
  });

  test('an ordinary rig opens on A, spreads on I and rounds on U and O', async (t) => {
    const spoken = await speakVowels(t, MODELS.usual);
    const widest = (vowel) => Math.max(...column(spoken[vowel], 'ParamMouthOpenY'));
    const form = (vowel) => median(column(spoken[vowel].filter(({ outputs }) => outputs.ParamMouthOpenY > 0.1), 'ParamMouthForm'));
    assertBetween(widest('A'), 0.6, 1, 'A');
    for (const vowel of 'IU') assertBetween(widest(vowel), 0.15, widest('A') * 0.8, vowel);
    assert.ok(form('I') > 0.15, `I has the form ${form('I')}`);
    for (const vowel of 'UO') assert.ok(form(vowel) < -0.15, `${vowel} has the form ${form(vowel)}`);
  });
});
