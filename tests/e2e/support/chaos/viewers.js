// A stage page and a VMC app, which keep nothing but the newest face.
import { once } from 'node:events';
import WebSocket from 'ws';
import { Receiver } from '../vmc.js';
import { Flow } from './flow.js';

export class Page {
  flow = new Flow();
  face = {};
  #socket;

  async open(bridge) {
    this.face = {};
    const socket = new WebSocket(`ws://127.0.0.1:${bridge.port}/stage/feed`);
    this.#socket = socket.on('error', () => {}).on('message', (text) => {
      const { face, wantsReceipt } = JSON.parse(text);
      if (wantsReceipt) socket.send('{"receipt":true}');
      if (!face) return;
      this.face = face;
      this.flow.noteFrame(face.open);
    });
    await once(socket, 'open');
  }

  freeze() {
    this.#socket.pause();
  }

  thaw() {
    this.#socket.resume();
  }

  close() {
    this.#socket?.terminate();
  }
}

export class VmcApp {
  flow = new Flow();
  shapes = {};
  port = 0;
  #receiver;
  #timer;

  /** On the port that it had before. */
  async open() {
    this.shapes = {};
    this.#receiver = await Receiver.start({ after() {} }, this.port);
    this.port = this.#receiver.port;
    this.#timer = setInterval(() => this.#drain(), 20);
  }

  #drain() {
    this.#receiver.datagrams.length = 0;
    for (const { shapes } of this.#receiver.frames.splice(0)) {
      Object.assign(this.shapes, shapes);
      this.flow.noteFrame(this.shapes.A);
    }
  }

  async close() {
    clearInterval(this.#timer);
    await this.#receiver?.close();
  }
}
