// The benchmark's small C programs, and what the kernel knows of a process.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../tests/e2e/support/bridge.js';

/** @type {Map<string, string>} */
const built = new Map();

/** Compiles bench/NAME.c, and returns the program's path. @param {string} name */
export function compile(name) {
  const program = path.join(ROOT, 'build', `bench-${path.basename(name)}`);
  if (!built.has(name)) execFileSync('cc', ['-O2', `-I${ROOT}`, `${ROOT}bench/${name}.c`, '-o', program]);
  built.set(name, program);
  return program;
}

/**
 * Starts one that prints its port. `output` resolves with all else that it printed, once it ends.
 * @param {import('../main.js').Scope} scope @param {string} name @param {string[]} args
 */
export async function startServer(scope, name, args = []) {
  const child = spawn(compile(name), args, { stdio: ['ignore', 'pipe', 'inherit'] });
  scope.after(() => child.kill());
  const [line] = await once(child.stdout.setEncoding('utf8'), 'data');
  return { port: Number(line), output: child.stdout.toArray().then((pieces) => pieces.join('')) };
}

/** @param {string} status @param {string} name */
const field = (status, name) => Number(status.match(new RegExp(`^${name}:\\s+(\\d+)`, 'm'))?.[1]);

/** Of its living threads, so far. @param {number} pid */
export function usage(pid) {
  const total = { cpuMs: 0, wakeUps: 0, residentMb: 0, threads: fs.readdirSync(`/proc/${pid}/task`) };
  for (const thread of total.threads) {
    const read = (/** @type {string} */ name) => fs.readFileSync(`/proc/${pid}/task/${thread}/${name}`, 'utf8');
    total.cpuMs += parseInt(read('schedstat')) / 1e6;
    total.wakeUps += field(read('status'), 'voluntary_ctxt_switches');
  }
  total.residentMb = field(fs.readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'), 'Rss') / 1024;
  return total;
}

/** On the clock that a tap stamps with. */
export const wallClock = () => performance.timeOrigin + performance.now();

/** @param {number[]} values @param {number} share */
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);
