// Clients that stop in the middle of a message. Each gives its sockets, still open.
import { once } from 'node:events';
import net from 'node:net';
import WebSocket from 'ws';
import { tone, wav } from '../sound.js';
import { portOf, socketOf } from '../wire.js';

/** No face has this mood, so it shows if half a message is ever obeyed. */
const MESSAGE = JSON.stringify({ type: 'show', mood: 'bored', padding: 'x'.repeat(100000) });

const cut = (chance, whole, least = 1) => whole.slice(0, chance.between(least, whole.length - 1));

async function send(address, ...pieces) {
  const socket = net.connect(address).on('error', () => {}).resume();
  await once(socket, 'connect');
  for (const piece of pieces) socket.write(piece);
  return socket;
}

export function halfLines(bridge, chance) {
  const begin = (address) => send(address, '{"type":"subscribe"}\n', cut(chance, MESSAGE));
  return Promise.all([portOf(bridge), socketOf(bridge)].map(begin));
}

export function halfWebSockets(bridge, chance) {
  // A text frame with a 64-bit length, and a mask of zeros.
  const head = Buffer.from([0x81, 0xff, ...Array(12).fill(0)]);
  head.writeUInt32BE(MESSAGE.length, 6);
  const firstFragment = Buffer.from('\x01\x81\0\0\0\0{', 'latin1');
  const begin = async (bytes) => {
    const client = new WebSocket(`ws://127.0.0.1:${bridge.port}/api`).on('error', () => {});
    const [[{ socket }]] = await Promise.all([once(client, 'upgrade'), once(client, 'open')]);
    client.send('{"type":"subscribe"}');
    socket.write(bytes);
    return socket;
  };
  const frame = Buffer.concat([head, Buffer.from(MESSAGE)]);
  return Promise.all([cut(chance, frame), cut(chance, head), firstFragment].map(begin));
}

/** The audio is a queued line, which the next line cuts short or follows. */
export function halfUploads(bridge, chance) {
  const post = (type, body) => `POST /api/${type} HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${body.length}\r\n\r\n`;
  const audio = wav(tone(0.5, { pitch: 100 }));
  const requests = [
    [cut(chance, post('show', MESSAGE))],
    [post('show', MESSAGE), cut(chance, MESSAGE)],
    [post('speak', audio), cut(chance, audio, 1000)],
  ];
  return Promise.all(requests.map((pieces) => send(portOf(bridge), ...pieces)));
}
