// The manual: its links lead somewhere, and its settings load.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { Bridge, ROOT } from './support/bridge.js';

const PAGES = ['README.md', ...fs.readdirSync(path.join(ROOT, 'docs')).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith('.md'))
  .map((name) => path.join(ROOT, name));

/** Made for each snippet to name. Only their presence is checked. */
const FILES = ['art/idle.png', 'art/IMG_0412.png', 'art/IMG_0413.png', 'props/hat.png', 'props/cape.png',
  'props/feather.png', 'models/me.vrm', 'clips/empty.txt'];
/** A gesture's file, and paths outside the settings' folder. */
const NOT_SETTINGS = /^# clips\/|'C:\\|"\.\.\//;

const read = (page) => fs.readFileSync(page, 'utf8');
const prose = (page) => read(page).replace(/```[^]*?```/g, '');
const anchors = (page) => [...prose(page).matchAll(/^#+ (.*)/gm)]
  .map(([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-'));

test('each link to a heading finds it', () => {
  const links = PAGES.flatMap((page) => [...prose(page).matchAll(/\]\(([\w./-]*)#([^)]+)\)/g)]
    .map(([, file, anchor]) => ({ page, target: file ? path.join(path.dirname(page), file) : page, anchor })));
  assert.ok(links.length > PAGES.length);
  assert.deepEqual(links.filter(({ target, anchor }) => !anchors(target).includes(anchor)), []);
});

test('each snippet of settings loads', async (t) => {
  const bridge = await Bridge.create(t);
  for (const file of FILES) bridge.write(file, '');
  const snippets = PAGES.flatMap((page) => [...read(page).matchAll(/```toml\n([^]*?)```/g)])
    .map(([, snippet]) => snippet)
    .filter((snippet) => !NOT_SETTINGS.test(snippet));
  assert.ok(snippets.length > 10);
  for (const snippet of snippets) {
    bridge.write('bridge.toml', snippet);
    const { code, stderr } = await bridge.command(['check']);
    assert.equal(code, 0, `${snippet}\n${stderr}`);
  }
});
