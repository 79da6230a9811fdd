// Sends a bridge a steady flood of messages that change the face, beside a subscriber:
//   node flood.js PORT RATE SECONDS
// It tells its parent when it starts and ends, and then how it went.
import { once } from 'node:events';
import net from 'node:net';
import { sleep } from '../../tests/e2e/support/wait.js';

const [port, rate, seconds] = process.argv.slice(2).map(Number);
const total = rate * seconds;

const pick = (/** @type {unknown[]} */ choices, /** @type {number} */ turn) => choices[turn % choices.length];
/** @type {((turn: number) => object)[]} */
const MIX = [
  (turn) => ({ type: 'show', mood: pick(['happy', 'sad', 'surprised'], turn) }),
  (turn) => ({ type: 'show', state: pick(['thinking', 'listening', 'idle', 'sleeping'], turn) }),
  (turn) => ({ type: 'flag', name: 'raid', value: turn % 2 === 0 }),
  (turn) => ({ type: 'caption', text: `Message number ${turn}` }),
  (turn) => ({ type: 'perform', clip: pick(['nod', 'shake', 'wink'], turn) }),
  (turn) => ({ type: 'show', mood: pick(['bored', 'neutral'], turn), for_ms: 500 }),
  (turn) => ({ type: 'mouth', envelope: [0.9, 0.2, 0.7, 0.1], text: `Line ${turn}` }),
];
const ENDING = [
  { type: 'stop' },
  { type: 'flag', name: 'raid', value: false },
  { type: 'show', mood: 'angry', state: 'idle' },
];

/** @param {number} id */
function line(id) {
  const message = ENDING[id - total + ENDING.length] ?? MIX[id % MIX.length](Math.floor(id / MIX.length));
  return `${JSON.stringify({ id, ...message })}\n`;
}

async function connect() {
  const socket = net.connect({ host: '127.0.0.1', port, noDelay: true });
  await once(socket, 'connect');
  return { socket, text: socket.toArray().then((pieces) => Buffer.concat(pieces).toString()) };
}

const [sender, subscriber] = [await connect(), await connect()];
subscriber.socket.write('{"type":"subscribe"}\n');
process.send('started');
const start = performance.now();
for (let sent = 0; sent < total; await sleep(1)) {
  const due = Math.min(total, ((performance.now() - start) * rate) / 1000);
  let lines = '';
  while (sent < due) lines += line(sent++);
  sender.socket.write(lines);
}
sender.socket.end();
await once(sender.socket, 'end');
const elapsed = (performance.now() - start) / 1000;
process.send('ended');
subscriber.socket.end();
const answered = (await sender.text).split('"ok":true').length - 1;
const faces = (await subscriber.text).split('\n').filter((event) => event.includes('"face"'));
process.send({ answered, elapsed, lastFace: JSON.parse(faces.at(-1)) });
