import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Bridge, SHARED } from './support/bridge.js';
import { nativePath } from './support/wine.js';

async function withFiles(t, settings, files = ['art/idle.png']) {
  const bridge = await Bridge.create(t, { settings });
  for (const file of files) bridge.write(file, '');
  return bridge;
}

test('check prints what it read, and named pictures win over the folder', async (t) => {
  const settings = '[pictures]\nfolder = "art"\n[pictures.moods.Smug]\ntalking = "other.png"\n';
  const names = ['jo_idle', 'jo_smug', 'jo_smug_open', 'jo_sleep', 'preview', '._jo_sad'];
  const files = [...names.map((name) => `art/${name}.png`), 'other.png'];
  const bridge = await withFiles(t, settings, files);
  const { stdout } = await bridge.command(['check']);
  assert.match(stdout, /neutral: idle = jo_idle.png/);
  assert.ok(stdout.includes(`smug: idle = jo_smug.png, talking = ${nativePath(bridge.path('other.png'))}`), stdout);
  assert.match(stdout, /ignored preview.png/);
  assert.doesNotMatch(stdout, /jo_sad/);

  await bridge.start();
  await bridge.ok('show', { mood: 'SMUG' });
  assert.equal((await bridge.request('show', { mood: 'sleeping' })).error.code, 'unknown_mood');
});

for (const [settings, message] of [
  ['[pictures]\nfolder = "nowhere"', /no folder .*nowhere/],
  ['[pictures]\nfolder = "texts"', /texts holds no pictures/],
  ['[pictures.moods.sad]\nidle = "sad.png"', /no picture .*sad\.png/],
  ['[pictures.moods.sad]\ntalkng = "art/idle.png"', /did you mean .?talking/],
  ['[png_obs]\nsource = "B"\nscene = "A"', /both scene and source/],
  ['[png_obs]\nscene = ""', /needs a name/],
  ['[obs]\npassword_file = "absent.txt"', /absent\.txt/],
  ['[obs]\npassword_file = "texts/a.txt"\npassword = "x"', /both password and password_file/],
]) {
  test(`refuses ${settings.replaceAll('\n', ' ')}`, async (t) => {
    const bridge = await withFiles(t, settings, ['art/idle.png', 'texts/a.txt']);
    const { code, stderr } = await bridge.command(['check']);
    assert.equal(code, 2);
    assert.match(stderr, message);
    assert.match(stderr, /bridge\.toml\D+2\b/);
  });
}

const SETS = path.join(SHARED, 'assets/pictures');
test('published sets are read whole', { skip: !fs.existsSync(SETS) }, async (t) => {
  for (const set of ['burhan', 'jjaroll', 'n0emo']) {
    const bridge = await withFiles(t, `[pictures]\nfolder = '${path.join(SETS, set)}'`);
    const { stdout } = await bridge.command(['check']);
    assert.match(stdout, /neutral: idle = \S+, talking = \S+/);
    assert.doesNotMatch(stdout, /ignored/);
  }
});
