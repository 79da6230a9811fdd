// What the bridge tells stage pages, and does for them in OBS, with no browser.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, test } from 'node:test';
import WebSocket from 'ws';
import { Timeline } from '../../web/stage/timeline.js';
import { Bridge, hasPrivateNetwork } from './support/bridge.js';
import { MockObs } from './support/mock-obs.js';
import { hold } from './support/obs.js';
import { PICTURES, stageBridge, STILL } from './support/stage.js';
import { sleep, until } from './support/wait.js';
import { isWine } from './support/wine.js';
import { ask, portOf } from './support/wire.js';

const BOTH = '[stage]\n[caption]\nbackend = "stage"\n';

/** A page that keeps its news in `received`. */
async function openFeed(t, bridge, options) {
  const socket = new WebSocket(`ws://127.0.0.1:${bridge.port}/stage/feed`, options);
  socket.received = [];
  socket.on('error', () => {}).on('message', (text) => {
    socket.received.push(JSON.parse(text));
    if (socket.received.at(-1).wantsReceipt) socket.send('{"receipt":true}');
  });
  socket.untilNews = (topic) => until(topic, () => socket.received.find((n) => n[topic])?.[topic]);
  t.after(() => socket.terminate());
  await once(socket, 'open');
  return socket;
}

const statusOf = async (bridge, name = 'stage') => (await bridge.ok('status')).adapters[name];
const untilPages = (bridge, pages) =>
  until(`${pages} pages`, async () => (await statusOf(bridge)).pages === pages);

test('a page moves evenly between frames that arrive unevenly', () => {
  const timeline = new Timeline();
  [0, 7, 2].forEach((delay, i) => {
    const frame = { sentAt: 20 * i, dueAt: 20 * i + 30, vowels: [i], picture: `p${i}` };
    timeline.add(frame, 5000 + 20 * i + delay);
  });
  const face = timeline.faceAt(5055);
  assert.ok(Math.abs(face.vowels[0] - 1.25) < 0.01);
  assert.equal(face.picture, 'p1');
  assert.deepEqual([timeline.isMoving(5069), timeline.isMoving(5071)], [true, false]);
  assert.equal(timeline.faceAt(9000).picture, 'p2');
});

describe('the feed', { concurrency: true }, () => {
  test('nothing is made for no page, and a late page gets no backlog', async (t) => {
    const bridge = await stageBridge(t, BOTH);
    const early = await openFeed(t, bridge);
    await bridge.ok('mouth', { envelope: hold(1), text: 'old news '.repeat(200) });
    // Each has a thread of its own, which must have seen the page before it can see it go.
    for (const topic of ['face', 'words']) await early.untilNews(topic);
    early.close();
    for (const name of ['stage', 'caption']) {
      const { detail } = await bridge.untilLink(name, 'connecting');
      assert.match(detail, new RegExp(`^no page is open; .*obs setup.*${bridge.url}/stage`));
    }
    const sent = async () => [(await statusOf(bridge)).frames_sent, (await statusOf(bridge, 'caption')).frames_sent];
    const before = await sent();
    await sleep(300);
    await bridge.ok('stop');
    await bridge.ok('show', { mood: 'sad' });
    await sleep(100);
    assert.deepEqual(await sent(), before);

    const late = await openFeed(t, bridge, { headers: { 'User-Agent': 'Chrome/103 OBS/29.1.3' } });
    assert.equal((await late.untilNews('face')).mood, 'sad');
    assert.ok(late.received.every((news) => !news.words));
    assert.equal((await bridge.untilLink('stage')).detail, '1 page is open, 1 in OBS');
  });

  test('a face at rest is sent once to each page', async (t) => {
    const bridge = await stageBridge(t, STILL + BOTH);
    await (await openFeed(t, bridge)).untilNews('face');
    await (await openFeed(t, bridge)).untilNews('face');
    await until('the frames to stop', async () => {
      const before = (await statusOf(bridge)).frames_sent;
      await sleep(400);
      return (await statusOf(bridge)).frames_sent === before;
    });
  });

  test('a stalled page is dropped, while twenty others go on', async (t) => {
    const bridge = await stageBridge(t, '[stage]\nfps = 10\n');
    const pages = await Promise.all(Array.from({ length: 21 }, () => openFeed(t, bridge)));
    await untilPages(bridge, 21);
    const stalled = pages.pop();
    stalled.pause();
    pages[0].send('not JSON');
    await untilPages(bridge, 20);
    await bridge.ok('show', { mood: 'happy' });
    await until('the others to smile', () => pages.every((page) => page.received.at(-1).face.mood === 'happy'));
    stalled.resume();
    await until('it to learn so', () => stalled.readyState === WebSocket.CLOSED);
    assert.ok(stalled.received.length < pages[0].received.length - 10, 'it was sent a backlog');
  });

  test('only pictures that the settings name are served, by key, and none can run', async (t) => {
    const page = Buffer.from('<script>alert(1)</script>');
    const settings = `${PICTURES}[pictures.moods.sad]\nidle = "art/page.html"\n`;
    const bridge = await stageBridge(t, settings, { 'idle.png': 'red', 'page.html': page });
    const feed = await openFeed(t, bridge);
    const keys = (await feed.untilNews('figure')).pictures.map(({ key }) => key);
    assert.equal((await feed.untilNews('face')).picture, keys[0]);
    assert.doesNotMatch(JSON.stringify(feed.received), /art|png|html/);
    const get = (path, options) => ask(portOf(bridge), `GET ${path}`, options);
    for (const [i, type] of ['image/png', 'application/octet-stream'].entries()) {
      const { headers } = await get(`/stage/files/${keys[i]}`);
      assert.equal(headers['content-type'], type);
      assert.match(headers['content-security-policy'], /^sandbox;/);
    }
    for (const name of ['idle.png', '../bridge.toml', bridge.path('art/idle.png'), '']) {
      assert.equal((await get(`/stage/files/${name}`)).status, 404);
    }
    const foreign = { headers: { Origin: 'http://elsewhere.example' } };
    for (const path of ['/stage', '/stage/feed', `/stage/files/${keys[0]}`]) {
      assert.equal((await get(path, foreign)).status, 403);
    }
    bridge.writeSettings('[stage]\n');
    await until('the key to lapse', async () => (await get(`/stage/files/${keys[0]}`)).status === 404);
  });

  test('each page has one address, and only the stage may be framed', async (t) => {
    const bridge = await stageBridge(t, '');
    const get = (path, options) => ask(portOf(bridge), `GET ${path}`, options);
    const policy = async (path) => (await get(path)).headers['content-security-policy'];
    assert.match(await policy('/'), /^default-src 'self';.*frame-ancestors 'none'/);
    assert.match(await policy('/stage'), /^default-src 'self';.*frame-ancestors 'self'/);
    assert.equal((await get('/web/panel/index.html')).status, 404);
    const script = await get('/web/stage/stage.js', { headers: { Host: 'streaming-pc' } });
    assert.match(script.headers['content-type'], /^text\/javascript/);
  });

  test('a colour that a page would ignore is refused', async (t) => {
    const bridge = await Bridge.create(t, { settings: `${BOTH}color = "ffd700"\n` });
    const { code, stderr } = await bridge.command(['check']);
    assert.equal(code, 2);
    assert.match(stderr, /color.*"ffd700" is not a colour; write one like "#ffd700"/);
  });
});

describe('in a mock OBS', { concurrency: true }, () => {
  test('setup adds one source, even with no bridge running', async (t) => {
    const obs = await MockObs.start(t);
    const bridge = await Bridge.create(t, { settings: obs.settings + BOTH });
    assert.match((await bridge.command(['obs', 'setup'])).stdout, /^Added "Avatar Stage"[^\n]*\n$/);
    const url = `${bridge.url}/stage?layout=corner&avatar=auto`;
    assert.deepEqual(obs.inputs.get('Avatar Stage'), {
      inputKind: 'browser_source',
      inputSettings: { url, width: 1280, height: 720 },
    });
    await bridge.start();
    assert.match((await bridge.ok('obs_setup')).done[0], /already in the scene/);
    await bridge.stop();
    assert.equal((await bridge.command(['obs', 'setup'])).code, 0);
    assert.deepEqual(obs.refreshed, ['Avatar Stage']);
    assert.deepEqual(obs.items.map((item) => item.sceneItemEnabled), [true]);
  });

  test("the user's own source is refreshed once for each connection, and reused", async (t) => {
    const obs = await MockObs.start(t);
    const bridge = await Bridge.create(t, { settings: obs.settings + BOTH });
    obs.addBrowser('Alerts', 'http://localhost:1/stage');
    obs.addBrowser('Me', `http://localhost:${bridge.port}/stage?debug=1`);
    await bridge.start();
    await bridge.untilLink('stage_obs');
    await bridge.ok('reload');
    assert.match((await bridge.ok('obs_setup')).done[0], /^Added "Me"/);
    assert.deepEqual(obs.refreshed, ['Me']);
    obs.hangUp();
    await until('another refresh', () => obs.refreshed.join() === 'Me,Me');
  });

  test('setup changes nothing when the name is taken, or the page would need the token', async (t) => {
    const obs = await MockObs.start(t);
    obs.addBrowser('Avatar Stage', 'http://localhost:1/stage');
    const bridge = await stageBridge(t, obs.settings + BOTH);
    assert.match((await bridge.request('obs_setup')).error.message, /does not show .*rename/);
    assert.deepEqual(obs.items, []);
    // With no socket file, the command itself would go to that machine.
    if (isWine) return;
    const control = '[control]\nhost = "streaming-pc"\nsocket = "none.sock"\n';
    const far = await Bridge.create(t, { settings: obs.settings + BOTH + control });
    const { stdout, stderr } = await far.command(['obs', 'setup', '--json']);
    assert.match(stdout + stderr, /needs_token/);
    assert.deepEqual(obs.items, []);
  });

  test('setup adds no second avatar beside png_obs', async (t) => {
    const obs = await MockObs.start(t);
    const bridge = await stageBridge(t, `${obs.settings}[stage]\n[png_obs]\n`);
    await bridge.request('obs_setup');
    assert.equal(obs.inputs.has('Avatar Stage'), false);
    bridge.writeSettings(`${obs.settings}[stage]\n`);
    await bridge.untilLink('stage_obs');
    await bridge.ok('obs_setup');
    assert.equal(obs.inputs.has('Avatar Stage'), true);
  });

  const skip = !hasPrivateNetwork && "needs OBS's own port";
  test('OBS is left alone until setup has been asked for', { skip }, async (t) => {
    const obs = await MockObs.start(t, 4455);
    const bridge = await stageBridge(t, BOTH);
    await sleep(300);
    assert.equal(obs.connections, 0);
    assert.equal(await statusOf(bridge, 'stage_obs'), undefined);
    await bridge.ok('obs_setup');
    await bridge.untilLink('stage_obs');
    await bridge.stop();
    obs.refreshed.length = 0;
    await bridge.start();
    await until('a refresh', () => obs.refreshed.length === 1);
  });
});
