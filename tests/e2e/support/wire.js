// Talks to the bridge byte by byte, and over HTTP and WebSocket with any headers.
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import WebSocket from 'ws';
import { until } from './wait.js';
import { isWine } from './wine.js';

/** A raw connection. `text` is all that it has received, and `hasEnded` that no more will come. */
export async function openWire(t, address) {
  const socket = net.connect(address).setNoDelay(true).setEncoding('utf8');
  t.after(() => socket.destroy());
  await once(socket, 'connect');
  const wire = {
    socket,
    text: '',
    hasEnded: false,
    untilText: (pattern, options) => until(pattern, () => wire.text.match(pattern), options),
    untilEnd: (options) => until('the bridge to hang up', () => wire.hasEnded, options),
    /** Waits for at least `count` JSON lines, and returns all of them. */
    async replies(count) {
      const lines = () => wire.text.split('\n').slice(0, -1);
      await until(`${count} replies`, () => lines().length >= count, { timeout: 60000 });
      return lines().map((line) => JSON.parse(line));
    },
  };
  socket.on('data', (text) => (wire.text += text));
  socket.on('error', () => {}).on('close', () => (wire.hasEnded = true));
  return wire;
}

export function portOf(bridge, host = '127.0.0.1') {
  return { host, port: bridge.port };
}

/** The socket file, or the port where there is none. */
export function socketOf(bridge) {
  return isWine ? portOf(bridge) : { path: bridge.socket };
}

/** `line` is like "POST /api/show". Gives the status, the headers and the body as `reply`. */
export async function ask(address, line, { headers = {}, body } = {}) {
  const [method, path] = line.split(' ');
  const request = http.request({ ...address, method, path, headers, agent: false });
  const [response] = await once(request.end(body), 'response');
  const text = Buffer.concat(await response.toArray()).toString();
  const isJson = text && response.headers['content-type'].startsWith('application/json');
  const reply = isJson ? JSON.parse(text) : text;
  return { status: response.statusCode, headers: response.headers, reply };
}

/** An open WebSocket whose `received` lists its messages. Rejects if the bridge refuses it. */
export async function openWebSocket(t, { host, port }, { query = '', ...options } = {}) {
  const socket = new WebSocket(`ws://${host}:${port}/api${query}`, options);
  socket.received = [];
  socket.on('message', (text) => socket.received.push(JSON.parse(text))).on('error', () => {});
  socket.untilReply = (id) =>
    until(`reply ${id}`, () => socket.received.find((m) => m.id === id), { timeout: 60000 });
  t.after(() => socket.terminate());
  await once(socket, 'open');
  return socket;
}

export async function moodOf(bridge) {
  return (await bridge.ok('status')).mood;
}
