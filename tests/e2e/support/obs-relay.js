// The Windows program names files as Z:\tmp\a.png, which the OBS of Linux cannot open. This stands
// between the two, and changes nothing but the spelling of paths.
import { once } from 'node:events';
import os from 'node:os';
import WebSocket, { WebSocketServer } from 'ws';
import { hostPath, nativePath } from './wine.js';

const toObs = (text) => (text.startsWith('Z:\\') ? hostPath(text) : text);
const toBridge = (text) => (text.startsWith(`${os.tmpdir()}/`) ? nativePath(text) : text);
/** Closing codes that tell of a lost connection, and cannot be sent. */
const UNSENDABLE = [1005, 1006];

function forward(from, to, respell) {
  const respellTexts = (_, value) => (typeof value === 'string' ? respell(value) : value);
  from.on('message', (text) => to.send(JSON.stringify(JSON.parse(text), respellTexts)));
  from.on('close', (code, reason) => (UNSENDABLE.includes(code) ? to.terminate() : to.close(code, reason)));
  from.on('ping', (data) => to.ping(data)).on('pong', (data) => to.pong(data));
  from.on('error', () => {});
}

/** Listens on `port` for the OBS on `obsPort`. Returns what ends it. */
export async function startPathRelay(port, obsPort) {
  // The bridge is let in only once OBS has answered, so that a frozen OBS still looks frozen.
  const verifyClient = ({ req: request }, admit) => {
    const protocol = request.headers['sec-websocket-protocol'];
    request.obs = new WebSocket(`ws://127.0.0.1:${obsPort}`, protocol, { autoPong: false });
    request.obs.on('open', () => admit(true)).on('error', () => request.destroy());
    request.socket.on('error', () => {}).on('close', () => request.obs.close());
  };
  const server = new WebSocketServer({ host: '127.0.0.1', port, verifyClient, autoPong: false });
  server.on('connection', (bridge, { obs }) => {
    forward(bridge, obs, toObs);
    forward(obs, bridge, toBridge);
  });
  await once(server, 'listening');
  return () => server.close();
}
