import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { Bridge, freePort } from './support/bridge.js';
import { launchBrowser, openPage, pixelsOf } from './support/browser.js';
import { boxOf, chatter, colourAt, ffmpeg, hold, picture } from './support/obs.js';
import { PICTURES, stageBridge, STILL, untilBlank, untilColour, untilDrawn, untilRows } from './support/stage.js';
import { until } from './support/wait.js';

const CAPTIONS = '[caption]\nbackend = "stage"\n';
const ART = { 'idle.png': 'red', 'talking.png': 'green', 'happy.png': 'blue' };

let browser;
before(async () => (browser = await launchBrowser({ hasWebGl: false })));
after(() => browser.close());

const VIEWPORT = { width: 320, height: 240 };
const openStage = (t, bridge, query = '') =>
  openPage(t, browser, `${bridge.url}/stage${query}`, { viewport: VIEWPORT });
/** Types `text` at once, and keeps it up for a minute. */
const say = (bridge, text) =>
  bridge.ok('mouth', { envelope: hold(0.5), text: `${text}${' '.repeat(3000)}.` });

async function apply(bridge, settings) {
  bridge.writeSettings(settings);
  await bridge.ok('reload');
}

describe('the stage', { concurrency: 2 }, () => {
  test('with no settings file, the character talks with captions, on nothing', async (t) => {
    const bridge = await Bridge.create(t);
    fs.rmSync(bridge.settingsPath);
    await bridge.start(['run', '--port', String(bridge.port)]);
    const page = await openStage(t, bridge);
    await untilDrawn(page, (box) => box.bottom === 240 && box.top < 60);
    assert.equal(colourAt(await pixelsOf(page), [0.02, 0.02]), 'blank');
    // The words stay for only two seconds.
    await page.evaluate(() => {
      window.shown = [];
      const note = () => window.shown.push([...document.querySelectorAll('.row')].map((row) => row.textContent).join('\n'));
      new MutationObserver(note).observe(window.caption, { childList: true, subtree: true });
    });
    await bridge.ok('caption', { text: 'Hello, chat!' });
    await until('the words', () => page.evaluate(() => window.shown.includes('Hello, chat!')));
    const { adapters } = await bridge.ok('status');
    assert.deepEqual(Object.keys(adapters), ['vtube_studio', 'stage', 'caption']);
  });

  test("the character's face follows the mouth and the mood, and comes back to rest", async (t) => {
    const bridge = await stageBridge(t, `${STILL}[stage]\n`);
    const page = await openStage(t, bridge);
    await untilDrawn(page);
    await page.evaluate(() => Promise.all(document.getAnimations().map((one) => one.finished)));
    const rest = (await pixelsOf(page)).data;
    const difference = async () =>
      (await pixelsOf(page)).data.filter((value, i) => Math.abs(value - rest[i]) > 60).length;
    for (const [type, fields] of [['mouth', { envelope: hold(1) }], ['show', { mood: 'happy' }]]) {
      await bridge.ok(type, fields);
      await until(`${type} to show`, async () => (await difference()) > 60);
      await bridge.ok('stop');
      await bridge.ok('show', { mood: 'neutral' });
      await until('rest', async () => (await difference()) < 10);
    }
  });

  test('pictures flap without a gap or a download, on every page', async (t) => {
    const bridge = await stageBridge(t, STILL + PICTURES, ART);
    const page = await openStage(t, bridge);
    await untilColour(page, 'red');
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await bridge.ok('mouth', { envelope: chatter(60) });
    const seen = [];
    await until('both pictures', async () => {
      seen.push(colourAt(await pixelsOf(page)));
      return seen.length > 8 && new Set(seen).size > 1;
    });
    assert.deepEqual(new Set(seen), new Set(['red', 'green']));
    await bridge.ok('stop');
    await bridge.ok('show', { mood: 'happy' });
    await untilColour(page, 'blue');
    assert.deepEqual(requests, []);
    await untilColour(await openStage(t, bridge), 'blue');
    await until('both pages to be counted', async () => (await bridge.ok('status')).adapters.stage.pages === 2);
  });

  test('pictures breathe, blink and hop, and stay on the bottom edge', async (t) => {
    const art = { 'idle.png': 'red', 'blink.png': 'blue' };
    const bridge = await stageBridge(t, PICTURES.replace('\n', '\nhop = 4\n'), art);
    const page = await openStage(t, bridge);
    const rest = await untilDrawn(page);
    await untilDrawn(page, (box) => box.top !== rest.top);
    await bridge.ok('mouth', { envelope: hold(1) });
    assert.equal((await untilDrawn(page, (box) => box.top < rest.top - 15)).bottom, 240);
    await bridge.ok('stop');
    await bridge.ok('show', { state: 'sleeping' });
    await untilColour(page, 'blue');
  });

  test('a video plays, and a broken picture is named and done without', async (t) => {
    const colours = 'color=yellow:s=64x64:d=0.5[a];color=cyan:s=64x64:d=0.5[b];[a][b]concat';
    const video = await ffmpeg('-filter_complex', colours, '-c:v', 'libvpx', '-f', 'webm', '-');
    const art = { 'idle.png': 'red', 'happy.webm': video, 'sad.png': Buffer.from('not a picture') };
    const bridge = await stageBridge(t, STILL + PICTURES, art);
    await bridge.ok('show', { mood: 'sad' });
    const page = await openStage(t, bridge);
    await bridge.untilLogged(/stage: a page cannot show .*sad\.png/);
    await untilColour(page, 'red');
    await bridge.ok('show', { mood: 'happy' });
    for (const colour of ['cyan', 'yellow', 'cyan']) await untilColour(page, colour);
  });

  test('new settings and a restarted bridge reach a page that is never reloaded', async (t) => {
    const bridge = await stageBridge(t, STILL + PICTURES, ART, { killable: true });
    const page = await openStage(t, bridge);
    await untilColour(page, 'red');
    page.on('load', () => assert.fail('the page was reloaded'));
    bridge.write('art/idle.png', picture('cyan', 80));
    await bridge.ok('reload');
    await untilColour(page, 'cyan');
    await apply(bridge, `${STILL}[stage]\navatar = "none"\n`);
    await untilBlank(page);
    await apply(bridge, `${STILL}[stage]\n`);
    await page.waitForSelector('#avatar svg');
    await bridge.stop('SIGKILL');
    await untilBlank(page);
    bridge.writeSettings(STILL + PICTURES);
    await bridge.start();
    await untilColour(page, 'cyan');
  });

  test('a page whose bridge went as it fetched the figure’s code reloads once that is back', async (t) => {
    const bridge = await stageBridge(t, STILL + PICTURES, ART);
    let isCutOff = false;
    const cutOff = (route) => route.abort('connectionreset').then(() => (isCutOff = true));
    const prepare = (page) => page.route('**/figures/pictures.js', cutOff, { times: 1 });
    const page = await openPage(t, browser, `${bridge.url}/stage`, { viewport: VIEWPORT, prepare });
    await until('the fetch to fail', () => isCutOff);
    await bridge.stop();
    await Promise.all([page.waitForEvent('load'), bridge.start()]);
    await untilColour(page, 'red');
  });

  test('captions alone are text, styled by the settings and by custom CSS', async (t) => {
    const bridge = await stageBridge(t, `${CAPTIONS}line_width = 12\nlines = 2\n`);
    await say(bridge, '<img src=x> &amp; 日本');
    const page = await openStage(t, bridge);
    await untilRows(page, '<img src=x>\n&amp; 日本');
    assert.equal(await page.locator('img, svg').count(), 0);
    const box = await untilDrawn(page);
    const inRow = [(box.left + 4) / 320, (box.top + 4) / 240];
    const style = 'color = "blue"\noutline_color = "#00f"\nbackground = "#0000ff"\n';
    await apply(bridge, `${CAPTIONS}line_width = 12\nlines = 2\n${style}`);
    await untilColour(page, 'blue', inRow);
    await page.addStyleTag({ content: '.row { background: red; color: red; text-shadow: none }' });
    await untilColour(page, 'red', inRow);
    await apply(bridge, `${CAPTIONS}font = "Tom's 3D Font"\nfont_size = 9\n`);
    await untilDrawn(page, ({ top, bottom }) => bottom > top && bottom - top < 15);
    const family = await page.evaluate(() => getComputedStyle(window.caption).fontFamily);
    assert.match(family, /^"Tom's 3D Font"/);
    await bridge.ok('stop');
    await untilBlank(page);
  });

  test('typed words stay where they are', async (t) => {
    const settings = `[stage]\navatar = "none"\n${CAPTIONS}line_width = 12\nlines = 2\n`;
    const bridge = await stageBridge(t, settings);
    const page = await openStage(t, bridge);
    const boxes = [];
    for (const rows of ['Hold', 'Hold on now\nplease']) {
      await say(bridge, rows);
      await untilRows(page, rows);
      await page.evaluate(() => Promise.all(document.getAnimations().map((one) => one.finished)));
      boxes.push(boxOf(await pixelsOf(page)));
    }
    assert.deepEqual([boxes[1].left, boxes[1].top], [boxes[0].left, boxes[0].top]);
    assert.ok(boxes[1].right > boxes[0].right && boxes[1].bottom > boxes[0].bottom);
  });

  test('the address from obs setup leaves the avatar to png_obs, while that is on', async (t) => {
    const bridge = await stageBridge(t, STILL + PICTURES, ART);
    const page = await openStage(t, bridge, '?layout=corner&avatar=auto');
    await untilDrawn(page, (box) => box.left > 160 && box.bottom === 240);
    await apply(bridge, `${STILL}${PICTURES}[png_obs]\n[obs]\nport = ${await freePort()}\n`);
    await untilBlank(page);
  });

  test('?debug=1 tells what came and when, and a token reaches pictures and feed', async (t) => {
    const bridge = await stageBridge(t, STILL + PICTURES + CAPTIONS, ART);
    const page = await openPage(t, browser, `${bridge.url}/stage?debug=1&captions=none&token=${bridge.token}`);
    await untilColour(page, 'red', [0.5, 0.9]);
    assert.match(await page.getAttribute('.shown', 'src'), new RegExp(`token=${bridge.token}`));
    await bridge.ok('show', { mood: 'happy' });
    await say(bridge, 'Hi');
    for (const event of ['connected', 'figure pictures, 3 files', 'face happy', 'words "Hi"']) {
      const pattern = new RegExp(`^\\d\\d:\\d\\d:\\d\\d\\.\\d{3} ${event}`, 'm');
      await until(event, async () => pattern.test(await page.textContent('#debug')));
    }
    assert.equal(await page.locator('.row').count(), 0);
  });
});
