// The bridge beside two references, each driving the same inputs of the same simulator at 60 fps.
// They take turns, so that a busy spell on the machine falls on all three.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { ROOT } from '../tests/e2e/support/bridge.js';
import { envelope } from '../tests/e2e/support/vts/session.js';
import { sleep } from '../tests/e2e/support/wait.js';
import { chatter, createBridge, startSimulator } from './support/bridge.js';
import { compile, median, quantile, usage, wallClock } from './support/programs.js';
import { requestsIn, startTap } from './support/tap.js';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const WARM_UP_MS = 3000;
const SPAN_MS = 8000;
const FRAME_MS = 1000 / 60;
const REFERENCE = { pluginName: 'reference', pluginDeveloper: 'bench', authenticationToken: 'token' };

/**
 * @typedef {import('./main.js').Scope} Scope
 * @typedef {{ pid: number, launched: number, stop(): unknown }} Running
 * @typedef {(scope: Scope, port: number, frame: any) => Promise<Running>} Contender
 */

/** @param {Scope} scope @param {string} program @param {string[]} args @returns {Running} */
function launch(scope, program, args) {
  const launched = wallClock();
  const child = spawn(program, args, { stdio: 'inherit' });
  scope.after(() => child.kill());
  return { pid: Number(child.pid), launched, stop: () => child.kill() };
}

/** The bridge comes first, as the others copy its frame. @type {Record<string, Contender>} */
const CONTENDERS = {
  async bridge(scope, port) {
    const bridge = await createBridge(scope, port);
    await bridge.command(['run', '--help']); // so that its files are cached, as Node's are
    const launched = wallClock();
    await bridge.start();
    await bridge.ok('mouth', chatter((WARM_UP_MS + SPAN_MS) / 500));
    return { pid: bridge.process.pid, launched, stop: () => bridge.stop() };
  },
  async node(scope, port, frame) {
    const inputs = frame.parameterValues.map((/** @type {{ id: string }} */ { id }) => id);
    const script = `${ROOT}bench/references/node-pump.js`;
    return launch(scope, process.execPath, [script, `${port}`, REFERENCE.authenticationToken, ...inputs]);
  },
  async bare(scope, port, frame) {
    const requests = [envelope('AuthenticationRequest', REFERENCE), envelope('InjectParameterDataRequest', frame)];
    return launch(scope, compile('references/bare-loop'), [`${port}`, ...requests]);
  },
};

/** @param {Scope} scope @param {Contender} contender @param {any} frame */
async function takeTurn(scope, contender, frame) {
  const vts = await startSimulator(scope);
  vts.tokens.set(REFERENCE.authenticationToken, `${REFERENCE.pluginName} by ${REFERENCE.pluginDeveloper}`);
  const tap = await startTap(scope, vts.port);
  const { pid, launched, stop } = await contender(scope, tap.port, frame);
  await sleep(WARM_UP_MS);
  const [before, from] = [usage(pid), wallClock()];
  await sleep(SPAN_MS);
  const [to, after] = [wallClock(), usage(pid)];
  const refused = vts.requests.filter((/** @type {any} */ { errorID }) => errorID);
  assert.deepEqual(refused, []);
  await stop();
  const requests = requestsIn(await tap.pieces);
  const isFrame = (/** @type {typeof requests[0]} */ { messageType, arrived }) =>
    messageType === 'InjectParameterDataRequest' && arrived > from && arrived < to;
  const frames = requests.filter(isFrame);
  return {
    frame: frames[0].data,
    jitters: frames.slice(1).map(({ arrived }, index) => Math.abs(arrived - frames[index].arrived - FRAME_MS)),
    cpu: (100 * (after.cpuMs - before.cpuMs)) / (to - from),
    memory: after.residentMb,
    launch: requests[0].arrived - launched,
  };
}

/**
 * @param {string} name @param {string} unit @param {Record<string, number>} figures
 * @param {number} timesUnderNode @param {number} [timesBare]
 * @returns {import('./main.js').Row}
 */
function compare(name, unit, { bridge, node, bare }, timesUnderNode, timesBare) {
  const show = (/** @type {number} */ value) => `${value.toPrecision(value < 100 ? 2 : 3)}${unit}`;
  return {
    name,
    measured: `${show(bridge)}: ${(bridge / node).toFixed(2)} of Node's ${show(node)}, ` +
      `${(bridge / bare).toFixed(1)} times the bare loop's ${show(bare)}`,
    target: `1/${timesUnderNode} of Node's${timesBare ? `, ${timesBare} times the bare loop's` : ''}`,
    isMet: bridge <= node / timesUnderNode && bridge <= bare * (timesBare ?? Infinity),
  };
}

/** @param {Scope} scope */
export async function measure(scope) {
  /** @type {Record<string, Awaited<ReturnType<typeof takeTurn>>[]>} */
  const turns = { bridge: [], node: [], bare: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, contender] of Object.entries(CONTENDERS)) {
      turns[name].push(await takeTurn(scope, contender, turns.bridge[0]?.frame));
    }
  }
  const each = (/** @type {(taken: typeof turns.bridge) => number} */ sum) =>
    Object.fromEntries(Object.entries(turns).map(([name, taken]) => [name, sum(taken)]));
  const middle = (/** @type {'cpu' | 'memory' | 'launch'} */ key) => each((taken) => median(taken.map((turn) => turn[key])));
  const jitter = (/** @type {number} */ share) => each((taken) => quantile(taken.flatMap((turn) => turn.jitters), share));
  const { name, measured } = compare('Jitter between frames, median', ' ms', jitter(0.5), 1);
  return [
    compare('Jitter between frames, p99', ' ms', jitter(0.99), 3, 2),
    { name, measured },
    compare('CPU', '%', middle('cpu'), 3, 3),
    compare('Resident memory', ' MB', middle('memory'), 4),
    compare('Launch to first request', ' ms', middle('launch'), 4),
  ];
}
