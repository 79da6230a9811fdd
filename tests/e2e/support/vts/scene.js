// What the VTube Studio tests share: a simulator, a bridge pointed at it, and ways to watch.
import assert from 'node:assert/strict';
import { Bridge } from '../bridge.js';
import { until } from '../wait.js';
import { Simulator } from './simulator.js';

export const NO_LIFE = '[life]\nenabled = false\n';

/** Expressions of the usual model. */
export const FURIOUS = 'furious.exp3.json';
export const GLASSES = 'glasses.exp3.json';
export const SMILE = 'smile.exp3.json';

export async function startSimulator(t, options) {
  const vts = await new Simulator(options).start();
  t.after(() => vts.quit());
  return vts;
}

/** `settings` continues the [vtube_studio] table. */
export const settingsFor = (vts, settings = '') => `[vtube_studio]\nport = ${vts.port}\n${settings}\n`;

/** A simulator, and a bridge that is not yet running. */
export async function prepare(t, { settings, ...options } = {}) {
  const vts = await startSimulator(t, options);
  return { vts, bridge: await Bridge.create(t, { settings: settingsFor(vts, settings) }) };
}

export async function connected(t, options) {
  const { vts, bridge } = await prepare(t, options);
  await bridge.start();
  await bridge.untilLink('vtube_studio');
  return { vts, bridge };
}

export async function nextFrames(vts, count) {
  const start = vts.frames.length;
  await until(`${count} frames`, () => vts.frames.length >= start + count);
  return vts.frames.slice(start);
}

/** The outputs of the first frame from now on that `matches`. */
export async function untilFace(vts, what, matches) {
  const start = vts.frames.length;
  const probe = () => vts.frames.slice(start).find(({ outputs }) => matches(outputs));
  return (await until(what, probe)).outputs;
}

export const untilExpressions = (vts, ...files) =>
  until(`just ${files} to be on`, () => `${[...vts.puppet.expressions].sort()}` === `${files}`);

export const sent = (vts, type) => vts.requests.filter((request) => request.type === type);
export const refused = (vts) => vts.requests.filter(({ errorID }) => errorID);
export const warnings = async (bridge) => `${(await bridge.ok('status')).adapters.vtube_studio.warnings}`;
export const column = (frames, output) => frames.map(({ outputs }) => outputs[output]);
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export function assertBetween(value, low, high, what) {
  assert.ok(value >= low && value <= high, `${what} is ${value}, not from ${low} to ${high}`);
}

/** Holds the mouth at `level` for a while. */
export const hum = (bridge, seconds, level = 1) =>
  bridge.ok('mouth', { envelope: Array(Math.round(seconds * 10)).fill(level), fps: 10 });
