// What every package and install must hold.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Bridge, ROOT } from '../e2e/support/bridge.js';

export const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

export function testContents(name, binary, docs) {
  test(`${name} runs the demo, and serves its pages`, async (t) => {
    const bridge = await (await Bridge.create(t, { binary })).start(['demo']);
    await bridge.client.untilEvent({ event: 'line', phase: 'finished' });
    for (const page of ['/', '/stage', '/bundle/libraries.js']) {
      const response = await fetch(bridge.url + page);
      assert.equal(response.status, 200, page);
      assert.ok((await response.text()).length > 200, page);
    }
  });

  test(`${name} has the example settings, and the docs with no broken link or picture`, () => {
    assert.equal(read(docs, 'bridge.toml.example'), read(ROOT, 'bridge.toml.example'));
    const pages = ['README.md', ...fs.readdirSync(path.join(ROOT, 'docs')).map((page) => `docs/${page}`)];
    const targets = pages.filter((page) => page.endsWith('.md')).flatMap((page) =>
      [...read(docs, page).matchAll(/(?:\]\(|<img src=")(?!https?:)([^)"#]+)/g)]
        .map((match) => path.join(docs, path.dirname(page), match[1])));
    assert.ok(targets.length > pages.length);
    assert.deepEqual(targets.filter((target) => !fs.existsSync(target)), []);
  });

  test(`${name} has the terms of what is compiled in`, () => {
    const folder = path.join(docs, 'licenses');
    const terms = fs.readdirSync(folder).map((file) => read(folder, file)).join('\n');
    for (const owner of ['avatar-bridge authors', 'three.js authors', 'pixiv Inc', 'Mark Gillard',
      'Princeton University', 'Unicode, Inc', 'LibriSpeech', 'ARCTIC']) {
      assert.ok(terms.includes(owner), owner);
    }
  });
}

/** Of each library that --version names, and of `others`. */
export async function assertLibrariesLicensed(t, binary, docs, others = []) {
  const { stdout } = await (await Bridge.create(t, { binary })).command(['--version', '--json']);
  const libraries = [...Object.keys(JSON.parse(stdout).libraries), ...others, 'LGPL-2.1'];
  const files = fs.readdirSync(path.join(docs, 'licenses'));
  const isCovered = (library) => files.some((file) => file.startsWith(library.replace('++', 'plusplus')));
  assert.deepEqual(libraries.filter((library) => !isCovered(library)), []);
}
