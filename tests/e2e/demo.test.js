import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Bridge, ROOT, startBridge } from './support/bridge.js';
import { launchBrowser } from './support/browser.js';
import { sleep, until } from './support/wait.js';
import { isWine } from './support/wine.js';

const LINES = JSON.parse(fs.readFileSync(path.join(ROOT, 'bridge/cli/demo/lines.json'), 'utf8'));
const CAPTIONS = '[caption]\nbackend = "silent"\n';

/** Puts a stand-in for xdg-open first on the PATH. Returns what gives its arguments so far. */
function pretendBrowser(bridge) {
  const record = bridge.write('opened.txt', '');
  fs.chmodSync(bridge.write('bin/xdg-open', `#!/bin/sh\necho "$# $1" >>"${record}"\n`), 0o755);
  bridge.env.PATH = `${bridge.path('bin')}:${bridge.env.PATH}`;
  return () => fs.readFileSync(record, 'utf8');
}

/** Windows always has a display. */
const UNSEEN = isWine ? ['--no-browser'] : [];

const panelUrl = (bridge) => `${bridge.url}/#token=${bridge.token}`;
const eventsOf = (bridge, phase) => bridge.client.events.filter((event) => event.phase === phase);

test('with no display, sound or app, demo prints the address, speaks, and runs on', async (t) => {
  const bridge = await Bridge.create(t, { settings: CAPTIONS });
  const opened = pretendBrowser(bridge);
  await bridge.start(['demo', ...UNSEEN]);
  await until('a line to finish', () => eventsOf(bridge, 'finished').length);
  assert.ok(bridge.process.output.stdout.includes(panelUrl(bridge)));
  assert.equal(opened(), '');
  assert.equal((await fetch(panelUrl(bridge))).status, 200);
  await bridge.ok('stop');
  await until('quiet', async () => !(await bridge.ok('status')).speaking);
  assert.deepEqual(eventsOf(bridge, 'failed'), []);
});

test('demo speaks through a running bridge, with moods and captions', async (t) => {
  const bridge = await startBridge(t, { settings: CAPTIONS });
  async function followLines() {
    for (const { mood, text } of LINES.slice(0, 2)) {
      await until(`"${text}"`, async () => {
        const status = await bridge.ok('status');
        return status.mood === mood && JSON.stringify(status).includes(text.slice(0, 6));
      });
    }
  }
  // The first line is under way before the command ends.
  const [{ code, stdout }] = await Promise.all([bridge.command(['demo', '--json', ...UNSEEN]), followLines()]);
  assert.equal(code, 0);
  assert.deepEqual(JSON.parse(stdout), { ok: true, url: panelUrl(bridge), opened: false });
  await until('every line to be queued', () => eventsOf(bridge, 'queued').length === LINES.length);
});

test('every clip is about as long as its words, and moves the mouth', async (t) => {
  const bridge = await Bridge.create(t);
  for (const { file, text } of LINES) {
    const clip = path.join(ROOT, 'bridge/cli/demo', file);
    const { stdout } = await bridge.command(['lipsync', clip, '--fps', '50']);
    const opens = stdout.trim().split('\n').slice(1).map((row) => Number(row.split(',')[1]));
    const lettersPerSecond = text.length / (opens.length / 50);
    assert.ok(lettersPerSecond > 8 && lettersPerSecond < 18, `${file}: ${lettersPerSecond}`);
    assert.ok(opens.filter((open) => open > 0.22).length > opens.length / 4, file);
  }
});

test('panel opens the browser, and prints the token only when it does not', async (t) => {
  const bridge = await Bridge.create(t, { env: { DISPLAY: ':none' } });
  const opened = pretendBrowser(bridge);
  const early = await bridge.command(['panel', '--json']);
  assert.equal(JSON.parse(early.stdout).error.code, 'not_running');

  await bridge.start();
  const printed = await bridge.command(['panel', '--no-browser']);
  assert.ok(printed.stdout.includes(panelUrl(bridge)));
  if (!isWine) {
    const unopened = await bridge.command(['panel'], { env: { PATH: bridge.path('nothing') } });
    assert.ok(unopened.stdout.includes(panelUrl(bridge)));
  }

  const { stdout } = await bridge.command(['panel']);
  assert.ok(stdout.includes(bridge.url) && !stdout.includes(bridge.token), stdout);
  assert.equal(await until('the browser', opened), `1 ${panelUrl(bridge)}\n`);
});

test('demo with broken settings says so, and starts nothing', async (t) => {
  const bridge = await Bridge.create(t, { settings: '[lfie]\n' });
  const { code, stdout, stderr } = await bridge.command(['demo']);
  assert.deepEqual([code, stdout], [2, '']);
  assert.match(stderr, /lfie/);
});

test('after starting a browser, demo holds its first line until a page shows', async (t) => {
  const bridge = await Bridge.create(t, { settings: '[stage]\n', env: { DISPLAY: ':none' } });
  const opened = pretendBrowser(bridge);
  // First, as Chromium can take longer to start than the demo waits.
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await bridge.start(['demo']);
  await until('the browser', opened);
  await sleep(500);
  assert.equal((await bridge.ok('status')).speaking, false);
  await page.goto(`${bridge.url}/stage`);
  await bridge.client.untilEvent({ phase: 'started' });
});
