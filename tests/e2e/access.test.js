import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import tls from 'node:tls';
import { Bridge, hasPrivateNetwork, startBridge } from './support/bridge.js';
import { until } from './support/wait.js';
import { isWine } from './support/wine.js';
import { ask, moodOf, openWebSocket, openWire, portOf } from './support/wire.js';

const HAPPY = '{"mood":"happy"}';
const SHOW_HAPPY = '{"id":1,"type":"show","mood":"happy"}\n';
const remotely = { skip: !hasPrivateNetwork && 'needs a network namespace of its own' };

/** Gives this network namespace an address that is not loopback, to play another machine. */
function addOutsideAddress(t) {
  const host = '192.0.2.7';
  const change = (verb) => execFileSync('ip', ['address', verb, `${host}/32`, 'dev', 'lo']);
  change('add');
  t.after(() => change('del'));
  return host;
}

async function startOpenBridge(t) {
  const bridge = await Bridge.create(t);
  bridge.writeSettings(`[control]\nhost = "0.0.0.0"\nport = ${bridge.port}\n`);
  return bridge.start();
}

test('the token and the socket are private, and the token lasts', async (t) => {
  const bridge = await startBridge(t);
  const { token } = bridge;
  const tokenPath = path.join(bridge.stateFolder, 'control-token');
  assert.match(token, /^[0-9a-f]{32}$/);
  // On Windows, a file is as private as its folder.
  for (const file of isWine ? [] : [tokenPath, bridge.socket]) assert.equal(fs.statSync(file).mode & 0o077, 0);
  await bridge.stop();
  await bridge.start();
  assert.equal(bridge.token, token);
  assert.ok(!bridge.log.includes(token));

  await bridge.stop();
  fs.writeFileSync(tokenPath, '\n');
  await bridge.start();
  assert.match(bridge.token, /^[0-9a-f]{32}$/);
  assert.notEqual(bridge.token, token);
});

test('a GET that changes something needs the token, except on the socket', async (t) => {
  const bridge = await startBridge(t);
  for (const token of ['', '&token=', '&token=wrong', `&token=${bridge.token.slice(0, -1)}`]) {
    const { status, reply } = await ask(portOf(bridge), `GET /api/show?mood=happy${token}`);
    assert.deepEqual([status, reply.error.code], [403, 'forbidden']);
  }
  assert.equal((await ask(portOf(bridge), 'GET /api/status?type=show&mood=happy')).status, 400);
  assert.equal((await ask(portOf(bridge), 'HEAD /api/show?mood=happy')).status, 405);
  assert.equal(await moodOf(bridge), 'neutral');

  const headers = { authorization: `bearer ${bridge.token}` };
  assert.equal((await ask(portOf(bridge), 'GET /api/show?mood=sad', { headers })).status, 200);
  if (isWine) return;
  assert.equal((await ask({ socketPath: bridge.socket }, 'GET /api/show?mood=sad')).status, 200);
});

test("other sites' pages and other host names need the token", async (t) => {
  const bridge = await startBridge(t);
  const address = portOf(bridge);
  for (const headers of [
    { origin: 'https://site.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { origin: `${bridge.url}.site.example` },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
    { host: 'site.example', origin: 'http://site.example', 'sec-fetch-site': 'same-origin' },
    { host: `127.0.0.1.site.example:${bridge.port}` },
  ]) {
    for (const [line, body] of [['POST /api/show', HAPPY], ['GET /api/status'], ['GET /']]) {
      const response = await ask(address, line, { headers, body });
      assert.equal(response.status, 403, `${line} ${JSON.stringify(headers)}`);
      assert.equal(response.headers['access-control-allow-origin'], undefined);
    }
    await assert.rejects(openWebSocket(t, address, { headers }), /403/);

    const query = `?token=${bridge.token}`;
    assert.equal((await ask(address, `POST /api/status${query}`, { headers })).status, 200);
    await openWebSocket(t, address, { headers, query });
  }
  assert.equal(await moodOf(bridge), 'neutral');
});

test("the bridge's own pages need no token, under any loopback name", async (t) => {
  const bridge = await startBridge(t);
  for (const name of ['127.0.0.1', 'LOCALHOST', 'avatar.localhost', '[::1]']) {
    const host = `${name}:${bridge.port}`;
    const headers = { host, origin: `http://${host}`, 'sec-fetch-site': 'same-origin' };
    const { status } = await ask(portOf(bridge), 'POST /api/show', { headers, body: HAPPY });
    assert.equal(status, 200, name);
    await openWebSocket(t, portOf(bridge), { headers });
  }
});

test('a page that has the token passes the preflight and may read the reply', async (t) => {
  const bridge = await startBridge(t);
  const headers = { origin: 'https://site.example', 'access-control-request-method': 'POST' };
  assert.equal((await ask(portOf(bridge), 'OPTIONS /api/show', { headers })).status, 403);
  const line = `OPTIONS /api/show?token=${bridge.token}`;
  const allowed = await ask(portOf(bridge), line, { headers });
  assert.deepEqual([allowed.status, allowed.headers['access-control-allow-origin']], [204, '*']);
});

test("a page's POST cannot smuggle JSON lines or a second request", async (t) => {
  const bridge = await startBridge(t);
  const inner = `POST /api/show HTTP/1.1\r\nContent-Length: ${HAPPY.length}\r\n\r\n${HAPPY}`;
  for (const start of ['POST /', `POST /${'a'.repeat(100000)}`, 'POST /?%ff', '\r\nPOST /']) {
    for (const body of [`\n${SHOW_HAPPY}`, inner]) {
      const wire = await openWire(t, portOf(bridge));
      const headers = `Origin: https://site.example\r\nContent-Length: ${body.length}`;
      wire.socket.end(`${start} HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
      await wire.untilEnd();
      assert.doesNotMatch(wire.text, /"ok":true/);
    }
  }
  assert.equal(await moodOf(bridge), 'neutral');
});

test('nor can a TLS handshake', async (t) => {
  const bridge = await startBridge(t);
  const socket = tls.connect({ ...portOf(bridge), ALPNProtocols: [`\n${SHOW_HAPPY}`] });
  await once(socket, 'error');
  assert.equal(await moodOf(bridge), 'neutral');
});

test('the port is closed to other machines by default', remotely, async (t) => {
  const address = portOf(await startBridge(t), addOutsideAddress(t));
  await assert.rejects(openWire(t, address), /ECONNREFUSED/);
});

test('another machine needs the token on every transport', remotely, async (t) => {
  const bridge = await startOpenBridge(t);
  const address = portOf(bridge, addOutsideAddress(t));
  const headers = { host: 'localhost' };
  assert.equal((await ask(address, 'POST /api/show', { headers, body: HAPPY })).status, 403);
  await assert.rejects(openWebSocket(t, address, { headers }), /403/);
  for (const first of [SHOW_HAPPY, '{"type":"subscribe","token":"wrong"}\n', 'junk\n']) {
    const wire = await openWire(t, address);
    wire.socket.write(first + SHOW_HAPPY);
    await wire.untilEnd();
    const codes = (await wire.replies(1)).map((reply) => reply.error.code);
    assert.deepEqual(codes, ['forbidden']);
  }
  assert.equal(await moodOf(bridge), 'neutral');

  headers.authorization = `Bearer ${bridge.token}`;
  assert.equal((await ask(address, 'POST /api/show', { headers, body: HAPPY })).status, 200);
  await openWebSocket(t, address, { headers });
  const client = await bridge.connect(address);
  await client.ok('status', { token: bridge.token });
  await client.ok('show', { mood: 'sad' });
});

test('another machine may not name a file, even with the token', remotely, async (t) => {
  const bridge = await startOpenBridge(t);
  const address = portOf(bridge, addOutsideAddress(t));
  const fields = { token: bridge.token, path: bridge.settingsPath };
  const client = await bridge.connect(address);
  assert.equal((await client.request('speak', fields)).error.code, 'forbidden');
  assert.equal((await ask(address, `GET /api/speak?${new URLSearchParams(fields)}`)).status, 403);
});

test('machines without the token cannot take every place', remotely, async (t) => {
  const bridge = await startOpenBridge(t);
  const address = portOf(bridge, addOutsideAddress(t));
  for (let i = 0; i < 70; i++) await (await bridge.connect(address)).ok('status', { token: bridge.token });
  await bridge.stop();
  await bridge.start();

  const strangers = [];
  for (let i = 0; i < 200; i++) strangers.push(await openWire(t, address));
  for (let i = 0; i < 63; i++) await (await bridge.connect()).ok('status');
  await until('a refusal', () => strangers.some(({ text }) => /too_many_clients.* 64 /.test(text)));
});
