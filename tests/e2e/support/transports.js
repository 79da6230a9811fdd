// One message on each transport. Each opens a connection, and gives a function from a message's
// bytes to its reply. The bytes are not copied, so many clients can send the same large message.
import { once } from 'node:events';
import readline from 'node:readline';
import { openWebSocket, openWire, portOf, socketOf } from './wire.js';

async function openLines(t, address) {
  const { socket } = await openWire(t, address);
  const lines = readline.createInterface({ input: socket }).on('error', () => {});
  return async (bytes) => {
    socket.write(bytes);
    socket.write('\n');
    return JSON.parse((await once(lines, 'line'))[0]);
  };
}

export const TRANSPORTS = {
  lines: (t, bridge) => openLines(t, portOf(bridge)),
  socket: (t, bridge) => openLines(t, socketOf(bridge)),
  async websocket(t, bridge) {
    const socket = await openWebSocket(t, portOf(bridge), { generateMask: (mask) => mask.fill(0) });
    return async (bytes) => {
      socket.send(bytes, { binary: false });
      return JSON.parse((await once(socket, 'message'))[0]);
    };
  },
  async http(t, bridge, type) {
    const wire = await openWire(t, portOf(bridge));
    return async (bytes) => {
      wire.text = '';
      wire.socket.write(`POST /api/${type} HTTP/1.1\r\nContent-Length: ${bytes.length}\r\n\r\n`);
      wire.socket.write(bytes);
      return JSON.parse((await wire.untilText(/\r\n\r\n(\{.*\})/, { timeout: 60000, interval: 2 }))[1]);
    };
  },
};
