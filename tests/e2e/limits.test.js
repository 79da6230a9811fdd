import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { startBridge } from './support/bridge.js';
import { sleep, until } from './support/wait.js';
import { ask, openWebSocket, openWire, portOf, socketOf } from './support/wire.js';

const LIMIT = 32 * 1024 * 1024;
const PATIENTLY = { timeout: 60000 };

/** A status message of exactly `size` bytes. */
function statusOfSize(id, size) {
  return `${`{"id":${id},"type":"status"`.padEnd(size - 1)}}`;
}

function assertTooLarge(reply, limit = /32 MiB/) {
  assert.equal(reply.error.code, 'too_large');
  assert.match(reply.error.message, limit);
}

test('a line may be 32 MiB, and a longer one costs only itself', async (t) => {
  const wire = await openWire(t, portOf(await startBridge(t)));
  [LIMIT, LIMIT + 1, LIMIT + 100000, 30].forEach((size, id) => {
    wire.socket.write(`${statusOfSize(id, size)}\r\n`);
  });
  const replies = (await wire.replies(4)).sort((a, b) => a.id - b.id);
  assert.deepEqual(
    replies.map((reply) => `${reply.id} ${reply.ok}`),
    ['0 true', '1 false', '2 false', '3 true'],
  );
  assertTooLarge(replies[1]);
});

test('so it is on a WebSocket', async (t) => {
  const socket = await openWebSocket(t, portOf(await startBridge(t)));
  [LIMIT, LIMIT + 100000, 30].forEach((size, id) => socket.send(statusOfSize(id, size)));
  assert.ok((await socket.untilReply(0)).ok);
  assertTooLarge(await socket.untilReply(1));
  assert.ok((await socket.untilReply(2)).ok);
});

test('where a message is refused before its end, which is then skipped', async (t) => {
  const socket = await openWebSocket(t, portOf(await startBridge(t)));
  socket.send(statusOfSize(1, LIMIT + 1), { fin: false });
  assertTooLarge(await socket.untilReply(1));
  socket.send(statusOfSize(2, 30), { fin: false });
  socket.send(statusOfSize(3, 30));
  socket.send(statusOfSize(4, 30));
  assert.ok((await socket.untilReply(4)).ok);
  assert.deepEqual(
    socket.received.map(({ id }) => id),
    [1, 4],
  );
});

test('and over HTTP, where a declared length is refused before the body', async (t) => {
  const wire = await openWire(t, portOf(await startBridge(t)));
  const post = 'POST /api/status HTTP/1.1\r\n';
  const body = statusOfSize(1, LIMIT + 1);
  wire.socket.write(`${post}Content-Length: ${body.length}\r\n\r\n`);
  await wire.untilText(/32 MiB/);
  wire.socket.write(body);
  wire.socket.write(`${post}Transfer-Encoding: chunked\r\n\r\n`);
  wire.socket.write(`${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`);
  wire.socket.end(`${post}Content-Length: ${LIMIT}\r\n\r\n${statusOfSize(2, LIMIT)}`);
  await wire.untilEnd(PATIENTLY);
  assert.deepEqual(wire.text.match(/(?<=HTTP\/1.1 )\d+/g), ['413', '413', '200']);
});

test('depth, selections, ids and headers have limits that their errors name', async (t) => {
  const bridge = await startBridge(t);
  const deep = JSON.parse('['.repeat(64) + ']'.repeat(64));
  assertTooLarge(await bridge.request('status', { deep }), /64 levels/);
  const presets = Object.fromEntries(Array.from({ length: 100001 }, (_, i) => [`g${i}`, 'a']));
  assertTooLarge(await bridge.request('select', { presets }), /100000 groups/);
  const body = JSON.stringify({ id: 'x'.repeat(70000) });
  assertTooLarge((await ask(portOf(bridge), 'POST /api/status', { body })).reply, /64 KiB/);
  const headers = { cookie: 'x'.repeat(100000) };
  assertTooLarge((await ask(portOf(bridge), 'GET /api/status', { headers })).reply, /80 KiB/);
});

test('client 129 is told of the limit in its own protocol, until one leaves', async (t) => {
  const bridge = await startBridge(t);
  const clients = [bridge.client];
  while (clients.length < 128) clients.push(await bridge.connect());
  await Promise.all(clients.map((client) => client.ok('status')));

  const silent = await openWire(t, socketOf(bridge));
  const [{ error }] = await silent.replies(1);
  assert.equal(error.code, 'too_many_clients');
  assert.match(error.message, /128/);
  // A request that a loaded machine delays is taken for silence, and gets that line too.
  const statusOf = () => ask(portOf(bridge), 'GET /api/status').then((r) => r.status, String);
  await until('a refusal over HTTP', async () => (await statusOf()) === 503);

  clients.pop().close();
  await until('room for one more', async () => (await statusOf()) === 200);
});

test('a client that sends a flood and reads gets every reply', async (t) => {
  const wire = await openWire(t, portOf(await startBridge(t)));
  const ids = Array.from({ length: 5000 }, (_, id) => id);
  wire.socket.write(ids.map((id) => `{"id":${id},"type":"status"}\n`).join(''));
  const answered = (await wire.replies(ids.length)).filter((reply) => reply.ok);
  assert.deepEqual(
    answered.map((reply) => reply.id).sort((a, b) => a - b),
    ids,
  );
});

test('a client that never reads loses replies, and delays no one, nor the exit', async (t) => {
  const bridge = await startBridge(t);
  const deaf = await openWire(t, socketOf(bridge));
  deaf.socket.pause();
  deaf.socket.write(`{"id":"${'x'.repeat(60000)}","type":"subscribe"}\n`.repeat(200));
  deaf.socket.write('{"type":"show","mood":"happy"}\n');
  await bridge.client.untilEvent({ event: 'face', mood: 'happy' }, PATIENTLY);
  await bridge.untilLogged(/not reading/);
  await bridge.stop();
  await bridge.assertLogged('not reading');
});

test('a client that has finished writing and does not read costs no processor time', async (t) => {
  const bridge = await startBridge(t);
  const ticks = () => {
    const fields = fs.readFileSync(`/proc/${bridge.process.pid}/stat`, 'utf8').split(' ');
    return Number(fields[13]) + Number(fields[14]);
  };
  const deaf = await openWire(t, portOf(bridge));
  deaf.socket.pause();
  const request = `{"id":"${'x'.repeat(60000)}","type":"status"}\n`;
  deaf.socket.end(`${request.repeat(200)}{"type":"show","mood":"happy"}\n`);
  await bridge.client.untilEvent({ event: 'face', mood: 'happy' }, PATIENTLY);
  const before = ticks();
  await sleep(2000);
  assert.ok(ticks() - before < 20, `${(ticks() - before) * 10} ms`);
});

test('an unfinished request times out, while an unfinished line may take its time', async (t) => {
  const bridge = await startBridge(t);
  const line = await openWire(t, portOf(bridge));
  const request = await openWire(t, portOf(bridge));
  const body = await openWire(t, portOf(bridge));
  line.socket.write('{"id":1,');
  request.socket.write('GET /api/status HTTP/1.1\r\nHost: loc');
  body.socket.write('POST /api/show HTTP/1.1\r\nContent-Length: 9\r\n\r\n{');
  await bridge.ok('status');

  await request.untilEnd(PATIENTLY);
  assert.match(request.text, /^HTTP\/1.1 408/);
  line.socket.write('"type":"status"}\n');
  assert.ok((await line.replies(1))[0].ok);
  await bridge.stop();
});
