// A JSON-lines client of the bridge.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import readline from 'node:readline';
import { until } from './wait.js';
import { nativePath } from './wine.js';

class Client {
  /** Every event so far, each with the `time` of its arrival. */
  events = [];
  /** Replies that no request waits for. */
  strays = [];
  #waiting = new Map();
  #count = 0;

  constructor(socket) {
    this.socket = socket.setNoDelay(true).on('error', () => {});
    const lines = readline.createInterface({ input: socket }).on('error', () => {});
    lines.on('line', (line) => this.#receive(JSON.parse(line)));
    socket.on('close', () => {
      for (const { reject } of this.#waiting.values()) reject(new Error('the bridge hung up'));
    });
  }

  #receive(message) {
    const waiting = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (waiting) waiting.resolve(message);
    else if (message.event) this.events.push({ ...message, time: performance.now() });
    else this.strays.push(message);
  }

  send(message) {
    this.socket.write(`${JSON.stringify({ ...message, path: nativePath(message.path) })}\n`);
  }

  request(type, fields = {}) {
    if (this.socket.destroyed) return Promise.reject(new Error('the bridge hung up'));
    const id = `request-${++this.#count}`;
    this.send({ id, type, ...fields });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** A request that must succeed. */
  async ok(type, fields) {
    const reply = await this.request(type, fields);
    assert.ok(reply.ok, `${type}: ${JSON.stringify(reply.error)}`);
    return reply;
  }

  /** The first event, past or coming, that has these fields. */
  untilEvent(fields, options) {
    const matches = (event) => Object.entries(fields).every(([key, value]) => event[key] === value);
    return until(JSON.stringify(fields), () => this.events.find(matches), options);
  }

  /** The phases that a line has gone through. */
  phases(utteranceId) {
    const isOfLine = (event) => event.event === 'line' && event.utterance_id === utteranceId;
    return this.events.filter(isOfLine).map((event) => event.phase);
  }

  close() {
    this.socket.destroy();
  }
}

export async function connect(address) {
  const socket = net.connect(address);
  await once(socket, 'connect');
  return new Client(socket);
}
