// One plugin's connection: late, fragmented replies, in the order of the requests.
import { OUTFIT_REQUESTS, outfitForget } from './outfit.js';
import { ApiError, OPEN_REQUESTS, REQUESTS, demand } from './requests.js';

const FRAGMENT_BYTES = 1016;

export function envelope(messageType, data, requestID = 'event') {
  const api = { apiName: 'VTubeStudioPublicAPI', apiVersion: '1.0' };
  return JSON.stringify({ ...api, timestamp: Date.now(), messageType, requestID, data });
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export class Session {
  /** Set while authenticated. */
  plugin = null;
  events = new Set();
  /** Requests that have arrived and are not yet handled. */
  queue = [];
  heardAt = performance.now();
  #timer = null;

  constructor(vts, socket) {
    this.vts = vts;
    this.socket = socket;
    socket.on('error', () => {});
    socket.on('pong', () => (this.heardAt = performance.now()));
    socket.on('message', (text) => this.#receive(parse(text)));
    socket.on('close', () => {
      // If this process was held up, what fell due meanwhile came before the close.
      this.drain();
      clearTimeout(this.#timer);
      outfitForget(vts, this);
    });
  }

  #receive(request) {
    const time = (this.heardAt = performance.now());
    const [least, most] = this.vts.latency;
    const entry = { time, type: request?.messageType, data: request?.data };
    this.vts.record(this.vts.requests, entry);
    this.queue.push({ request, entry, due: time + least + Math.random() * (most - least) });
    this.vts.deepestQueue = Math.max(this.vts.deepestQueue, this.queue.length);
    this.drain();
  }

  drain() {
    clearTimeout(this.#timer);
    while (this.queue.length && !this.vts.isStalled) {
      const wait = this.queue[0].due - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.drain(), wait);
        return;
      }
      this.#answer(this.queue.shift());
    }
  }

  #handle(request, time) {
    demand(request, 2, 'Not JSON.');
    const { apiName, apiVersion, requestID = 'none', messageType, data } = request;
    demand(apiName === 'VTubeStudioPublicAPI', 3, 'Bad API name.');
    demand(apiVersion === '1.0', 4, 'Bad API version.');
    demand(typeof requestID === 'string' && /^[ -~]{1,64}$/.test(requestID), 5, 'Bad request ID.');
    demand(messageType, 6, 'No request type.');
    const handler = OPEN_REQUESTS[messageType] ?? REQUESTS[messageType] ?? OUTFIT_REQUESTS[messageType];
    demand(handler, 7, 'Unknown request type.');
    demand(this.plugin || OPEN_REQUESTS[messageType], this.vts.refusal, 'Not authenticated.');
    return handler(this.vts, this, data ?? {}, time);
  }

  async #answer({ request, entry }) {
    const id = request?.requestID;
    try {
      const result = this.#handle(request, entry.time);
      const data = result instanceof Promise ? await result : result;
      this.send(request.messageType.replace(/Request$/, 'Response'), data, id);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      entry.errorID = error.errorID;
      this.send('APIError', { errorID: error.errorID, message: error.message }, id);
    }
  }

  send(messageType, data, requestID) {
    const bytes = Buffer.from(envelope(messageType, data, requestID));
    for (let at = 0; at < bytes.length; at += FRAGMENT_BYTES) {
      const fin = at + FRAGMENT_BYTES >= bytes.length;
      this.socket.send(bytes.subarray(at, at + FRAGMENT_BYTES), { binary: false, fin }, () => {});
    }
  }
}
