import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';
import { freePort, startBridge } from './support/bridge.js';
import { sleep, until } from './support/wait.js';
import { isWine, notOnWindows } from './support/wine.js';
import { ask, moodOf, openWebSocket, openWire, portOf } from './support/wire.js';

const outcome = (reply) => [reply.id, reply.error?.code ?? 'ok'];

const onSocket = notOnWindows('it has no socket file');

for (const [name, addressOf, options] of [
  ['the port', portOf],
  ['the socket', (bridge) => ({ path: bridge.socket }), onSocket],
]) {
  test(`JSON lines on ${name} take a BOM, blank lines, CRLF and a half-close`, options, async (t) => {
    const bridge = await startBridge(t);
    const wire = await openWire(t, addressOf(bridge));
    wire.socket.write('\ufeff\r\n\n  \r\n{"type":"show","mood":"happy"}\r\n');
    wire.socket.end('\ufeff{"id":1,"type":"status"}\r\n{"id":2,"type":"list"}');
    await wire.untilEnd();
    const replies = await wire.replies(2);
    assert.deepEqual(replies.map((reply) => reply.id).sort(), [1, 2]);
    assert.ok(replies.every((reply) => reply.ok));
    assert.equal(await moodOf(bridge), 'happy');
  });
}

test('bad lines get errors, with their id if it can be read, and the next line works', async (t) => {
  const wire = await openWire(t, portOf(await startBridge(t)));
  wire.socket.write('hello\n[1]\n{"id":1,"type":}\n{"id":2,"type":"dance"}\n');
  wire.socket.write(Buffer.from('{"id":3,"type":"show","mood":"\xe9"}\n', 'latin1'));
  wire.socket.write('{"id":4,"type":"status"}\n');
  assert.deepEqual((await wire.replies(6)).map(outcome), [
    [undefined, 'bad_json'],
    [undefined, 'bad_request'],
    [1, 'bad_json'],
    [2, 'unknown_type'],
    [3, 'bad_json'],
    [4, 'ok'],
  ]);
});

test('ids come back exactly as they were written', async (t) => {
  const wire = await openWire(t, portOf(await startBridge(t)));
  const ids = ['1234567890123456789', '0.30000000000000004', '0', '""', '"笑"', 'null', '[1,{}]'];
  for (const id of ids) wire.socket.write(`{"type":"status","id":${id}}\n`);
  await wire.replies(ids.length);
  for (const id of ids) assert.ok(wire.text.includes(`{"id":${id},"ok":true`), id);
});

test('a line and a request may arrive a byte at a time', async (t) => {
  const bridge = await startBridge(t);
  const request = 'POST /api/status HTTP/1.1\r\nContent-Length: 8\r\n\r\n{"id":1}';
  for (const text of ['\ufeff{"id":1,"type":"status"}\n', request]) {
    const wire = await openWire(t, portOf(bridge));
    for (const byte of Buffer.from(text)) {
      wire.socket.write(Buffer.of(byte));
      await sleep(2);
    }
    await wire.untilText(/{"id":1,"ok":true/);
  }
});

test('a WebSocket carries messages and pings, and events once subscribed', async (t) => {
  const bridge = await startBridge(t);
  const socket = await openWebSocket(t, portOf(bridge));
  const bystander = await openWebSocket(t, portOf(bridge));
  socket.send('{"id":1,\n', { fin: false });
  socket.ping();
  await once(socket, 'pong');
  socket.send('"type":"subscribe"}');
  assert.ok((await socket.untilReply(1)).ok);

  socket.send(Buffer.from('{"type":"show","mood":"sad"}'));
  await until('the event', () => socket.received.some((message) => message.mood === 'sad'));
  bystander.send('{"id":2,"type":"status"}');
  await bystander.untilReply(2);
  assert.equal(bystander.received.length, 1);

  socket.close();
  assert.equal((await once(socket, 'close'))[0], 1000);
});

test('HTTP takes the fields from a body of any content type, or from the query', async (t) => {
  const bridge = await startBridge(t);
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const body = '{"id":7,"mood":"happy"}';
  const posted = await ask(portOf(bridge), 'POST /api/show', { headers, body });
  assert.deepEqual([posted.status, posted.reply.id, posted.reply.ok], [200, 7, true]);
  assert.equal((await ask(portOf(bridge), 'GET /api/status')).reply.mood, 'happy');

  const link = `/api/show?mood=s%61d&for_ms=60000&token=${bridge.token}`;
  assert.equal((await ask(portOf(bridge), `GET ${link}`)).status, 200);
  const address = isWine ? portOf(bridge) : { socketPath: bridge.socket };
  assert.equal((await ask(address, 'POST /api/status')).reply.mood, 'sad');
});

test('HTTP statuses fit the error', async (t) => {
  const bridge = await startBridge(t);
  for (const [line, body, status, code] of [
    ['POST /api/show', '{"mood":"hapy"}', 400, 'unknown_mood'],
    ['POST /api/show', 'mood=happy', 400, 'bad_json'],
    ['POST /api/status', '{"type":"show","mood":"happy"}', 400, 'bad_request'],
    ['POST /api/show?mood=sad', '{"mood":"happy"}', 400, 'bad_request'],
    ['POST /api/subscribe', '', 400, 'bad_request'],
    ['POST /api/dance', '', 404, 'unknown_type'],
    ['GET /nowhere', undefined, 404, 'not_found'],
    ['PUT /api/show', '{"mood":"happy"}', 405, 'bad_method'],
    ['GET /api', undefined, 426, 'needs_websocket'],
  ]) {
    const response = await ask(portOf(bridge), line, { body });
    assert.deepEqual([line, response.status, response.reply.error.code], [line, status, code]);
  }
  assert.equal(await moodOf(bridge), 'neutral');
});

test('/ says what is running, and /vts/model answers as the message does', async (t) => {
  const bridge = await startBridge(t);
  assert.match((await ask(portOf(bridge), 'GET /')).reply, /avatar-bridge/);
  const { reply } = await ask(portOf(bridge), 'GET /vts/model');
  assert.deepEqual(reply.error, (await bridge.request('vts_model')).error);
});

test('one connection takes chunks, Expect, an unread body and pipelined requests', async (t) => {
  const bridge = await startBridge(t);
  const wire = await openWire(t, portOf(bridge));
  wire.socket.write(
    'POST /api/show HTTP/1.1\r\nTransfer-Encoding: chunked\r\nExpect: 100-continue\r\n\r\n',
  );
  await wire.untilText(/^HTTP\/1.1 100 Continue\r\n\r\n$/);
  wire.socket.write(
    '8\r\n{"mood":\r\n8\r\n"happy"}\r\n0\r\n\r\n' +
      'POST /nowhere HTTP/1.1\r\nContent-Length: 4\r\n\r\nbody\r\n' +
      // Java's client offers HTTP/2 like this.
      'POST /api/list HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n' +
      'Content-Length: 2\r\n\r\n{}' +
      'GET /api/status HTTP/1.1\r\nConnection: close\r\n\r\n',
  );
  await wire.untilEnd();
  assert.deepEqual(wire.text.match(/(?<=HTTP\/1.1 )\d+/g), ['100', '200', '404', '200', '200']);
  assert.match(wire.text, /"mood":"happy"/);
});

test('a body that is cut short changes nothing', async (t) => {
  const bridge = await startBridge(t);
  const wire = await openWire(t, portOf(bridge));
  wire.socket.end('POST /api/show HTTP/1.1\r\nContent-Length: 99\r\n\r\n{"mood":"happy"}');
  await wire.untilText(/^HTTP\/1.1 400/);
  assert.equal(await moodOf(bridge), 'neutral');
});

test('a second bridge refuses a taken port, and a restart has it at once', async (t) => {
  const bridge = await startBridge(t, { killable: true });
  const { code, stderr } = await bridge.command(['run', '--socket', 'second.sock']);
  assert.equal(code, 1);
  assert.match(stderr, /already in use.*another bridge/);
  await bridge.stop('SIGKILL');
  await bridge.start();
});

test('a second bridge refuses a taken port or socket, and runs on others', onSocket, async (t) => {
  const bridge = await startBridge(t);
  const port = String(await freePort());
  const socket = bridge.path('second.sock');
  for (const flags of [
    ['--port', port],
    ['--socket', socket],
  ]) {
    const { code, stderr } = await bridge.command(['run', ...flags]);
    assert.equal(code, 1);
    assert.match(stderr, /already in use.*another bridge/);
    await (await bridge.connect({ path: bridge.socket })).ok('status');
  }

  const second = bridge.spawn(['run', '--port', port, '--socket', socket]);
  const client = await until('it', () => bridge.connect({ path: socket }).catch(() => null));
  await client.ok('show', { mood: 'angry' });
  assert.equal(await moodOf(bridge), 'neutral');
  second.kill();
  assert.equal((await second.finished).code, 0);
});

test('the socket file goes at exit, and one left by a crash is replaced', onSocket, async (t) => {
  const bridge = await startBridge(t);
  await bridge.stop('SIGKILL');
  assert.ok(fs.existsSync(bridge.socket));
  await bridge.start();
  await (await bridge.connect({ path: bridge.socket })).ok('status');
  await bridge.stop();
  assert.ok(!fs.existsSync(bridge.socket));
});
