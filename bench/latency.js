// From a `show` leaving to its expression arriving at the simulator, beside a plain round trip
// of the same bytes. They alternate, so both find the machine equally asleep.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { sleep } from '../tests/e2e/support/wait.js';
import { chatter, createBridge, startSimulator } from './support/bridge.js';
import { median, startServer } from './support/programs.js';
import { requestsIn, startTap } from './support/tap.js';

const COUNT = 100;
const PAUSE_MS = 107;

/** @param {import('./main.js').Scope} scope @param {number} port */
async function connectThroughTap(scope, port) {
  const tap = await startTap(scope, port);
  const socket = net.connect(tap.port, '127.0.0.1').setNoDelay().resume();
  await once(socket, 'connect');
  return { socket, pieces: tap.pieces };
}

/** @param {import('./support/tap.js').Piece[]} pieces */
const timesOf = (pieces, areReplies = false) => pieces.filter(({ isReply }) => isReply === areReplies).map(({ passed }) => passed);

/** @param {import('./main.js').Scope} scope @returns {Promise<import('./main.js').Row[]>} */
export async function measure(scope) {
  const vts = await startTap(scope, (await startSimulator(scope)).port);
  const bridge = await createBridge(scope, vts.port, 'expressions = { angry = "furious.exp3.json" }\n');
  await bridge.start();
  await bridge.untilLink('vtube_studio');
  await bridge.ok('mouth', chatter(60));
  bridge.client.close();
  const control = await connectThroughTap(scope, bridge.port);
  const echo = await connectThroughTap(scope, (await startServer(scope, 'references/echo')).port);

  for (let index = 0; index < COUNT; index++) {
    for (const { socket } of [control, echo]) {
      await sleep(PAUSE_MS);
      socket.write(`${JSON.stringify({ type: 'show', mood: index % 2 ? 'neutral' : 'angry' })}\n`);
    }
  }
  await sleep(PAUSE_MS);
  echo.socket.end();
  await bridge.stop();

  const changes = requestsIn(await vts.pieces).filter(({ messageType }) => messageType === 'ExpressionActivationRequest');
  assert.equal(changes.length, COUNT);
  const show = median(timesOf(await control.pieces).map((sent, index) => changes[index].arrived - sent));
  const returns = timesOf(await echo.pieces, true);
  const trip = median(timesOf(await echo.pieces).map((sent, index) => returns[index] - sent));
  return [{
    name: '`show` to its request, median',
    measured: `${show.toFixed(3)} ms: ${(show / trip).toFixed(1)} times a round trip's ${trip.toFixed(3)} ms`,
    target: '8 times',
    isMet: show <= 8 * trip,
  }];
}
