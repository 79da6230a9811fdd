// Messages to the bridge, and its events. docs/messages.md describes both.
import { currentToken, withToken } from './token.js';

/** @typedef {Record<string, any>} Reply */

const RECONNECT_MS = 1000;

export class Refusal extends Error {
  /** @param {{ code: string, message: string }} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error @param {string} code */
export const isRefusal = (error, code) => error instanceof Refusal && error.code === code;

/** Throws a Refusal. @param {string} type @param {object} [fields] @returns {Promise<Reply>} */
export async function ask(type, fields = {}) {
  const headers = { Authorization: `Bearer ${currentToken()}` };
  const reply = await fetch(`/api/${type}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(fields),
  })
    .then((response) => response.json())
    .catch(() => ({ error: { code: 'offline', message: 'the bridge does not answer' } }));
  if (!reply.ok) throw new Refusal(reply.error);
  return reply;
}

/** For good. Also tells of `{ event: 'opened' }` at every connection.
 * @param {(event: Reply) => void} onEvent */
export function subscribe(onEvent) {
  const socket = new WebSocket(`ws://${location.host}${withToken('/api')}`);
  socket.onopen = () => socket.send('{"type":"subscribe","id":1}');
  // The one message that is no event is the reply, from which on nothing is missed.
  socket.onmessage = ({ data }) => onEvent({ event: 'opened', ...JSON.parse(data) });
  socket.onclose = () => setTimeout(subscribe, RECONNECT_MS, onEvent);
}
