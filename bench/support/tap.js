// Times what crosses a connection; see tap.c. The results come once the connection has ended.
import { Receiver } from 'ws';
import { startServer } from './programs.js';

/** @typedef {{ isReply: boolean, arrived: number, passed: number, bytes: Buffer }} Piece */

/** @param {string} line @returns {Piece} */
function parsePiece(line) {
  const [direction, arrived, passed, hex] = line.split(' ');
  return { isReply: direction === '<', arrived: Number(arrived), passed: Number(passed), bytes: Buffer.from(hex, 'hex') };
}

/** @param {import('../main.js').Scope} scope @param {number} target */
export async function startTap(scope, target) {
  const { port, output } = await startServer(scope, 'support/tap', [String(target)]);
  return { port, pieces: output.then((text) => text.trim().split('\n').map(parsePiece)) };
}

/** The VTube Studio requests among a WebSocket's pieces. @param {Piece[]} pieces */
export function requestsIn(pieces) {
  /** @type {{ arrived: number, messageType: string, data: any }[]} */
  const requests = [];
  const receiver = new Receiver({ isServer: true });
  const [, ...afterHandshake] = pieces.filter(({ isReply }) => !isReply);
  for (const { arrived, bytes } of afterHandshake) {
    receiver.removeAllListeners('message').on('message', (text) => requests.push({ arrived, ...JSON.parse(text) }));
    receiver.write(bytes);
  }
  return requests;
}
