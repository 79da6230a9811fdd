// A VMC receiver that keeps each value until it hears another, as the apps do.
import assert from 'node:assert/strict';
import dgram from 'node:dgram';
import { once } from 'node:events';
import { until } from './wait.js';

function parseMessage(bytes) {
  let at = 0;
  const take = (size) => (at += size) - size;
  const text = () => {
    const end = bytes.indexOf(0, at);
    return bytes.toString('utf8', take(((end - at) & ~3) + 4), end);
  };
  const readers = { s: text, f: () => bytes.readFloatBE(take(4)), i: () => bytes.readInt32BE(take(4)) };
  const message = [text(), ...[...text().slice(1)].map((type) => readers[type]())];
  assert.equal(at, bytes.length);
  return message;
}

function* parseDatagram(bytes) {
  if (bytes.toString('latin1', 0, 8) !== '#bundle\0') return yield parseMessage(bytes);
  for (let at = 16; at < bytes.length; at += 4 + bytes.readUInt32BE(at)) {
    yield parseMessage(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at)));
  }
}

export class Receiver {
  datagrams = [];
  /** What each Apply committed, as { shapes, bones }. */
  frames = [];
  #draft = { shapes: {}, bones: {} };
  // Roomy, as what does not fit while this process is held up is lost.
  #socket = dgram.createSocket({ type: 'udp4', recvBufferSize: 1 << 22 }).on('message', (bytes) => this.#receive(bytes));

  static async start(t, port = 0) {
    const receiver = new Receiver();
    await once(receiver.#socket.bind(port, '127.0.0.1'), 'listening');
    receiver.port = receiver.#socket.address().port;
    t.after(() => receiver.close());
    return receiver;
  }

  #receive(bytes) {
    this.datagrams.push(bytes);
    for (const [address, name, ...numbers] of parseDatagram(bytes)) {
      if (address === '/VMC/Ext/Blend/Val') this.#draft.shapes[name] = numbers[0];
      if (address === '/VMC/Ext/Bone/Pos') this.#draft.bones[name] = { position: numbers.slice(0, 3), turn: numbers.slice(3) };
      if (address !== '/VMC/Ext/Blend/Apply') continue;
      this.frames.push(this.#draft);
      this.#draft = { shapes: {}, bones: {} };
    }
  }

  /** The first frame from now on that passes `check`. */
  untilFrame(what, check = () => true) {
    const start = this.frames.length;
    return until(what, () => this.frames.slice(start).find(check));
  }

  /** The last value heard of every shape. */
  get shapes() {
    return Object.assign({}, ...this.frames.map((frame) => frame.shapes));
  }

  async close() {
    const socket = this.#socket;
    this.#socket = undefined;
    if (socket) await new Promise((resolve) => socket.close(resolve));
  }
}
