// Frames that reach VTube Studio while the machine, or the bridge itself, is kept busy.
import assert from 'node:assert/strict';
import { fork, spawn } from 'node:child_process';
import { on } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { ROOT } from '../tests/e2e/support/bridge.js';
import { Obs, picture, PLACED } from '../tests/e2e/support/obs.js';
import { sleep, until } from '../tests/e2e/support/wait.js';
import { chatter, createBridge, startSimulator } from './support/bridge.js';
import { processorMs } from './support/cost.js';
import { longTalker } from './support/speech.js';

/** @typedef {import('./main.js').Scope} Scope */
/** @typedef {Awaited<ReturnType<typeof startScene>>} Scene */

const [FPS, SECONDS, RATE] = [60, 8, 10000];
const LOOK = `expressions = { angry = "furious.exp3.json", happy = "smile.exp3.json" }
[[look.rules]]
when = "raid"
set = { "pose/eyes" = 0 }
`;

/** @param {Scope} scope @param {Obs} [obs] */
async function startScene(scope, obs) {
  const vts = await startSimulator(scope);
  const inObs = obs ? `${obs.settings}[pictures]\nfolder = "art"\n[png_obs]\nscene = "Avatar"\n` : '';
  const bridge = await createBridge(scope, vts.port, LOOK + inObs);
  const colours = { idle: 'blue', talking: 'green', happy_idle: 'yellow', angry_idle: 'red' };
  for (const [name, colour] of Object.entries(colours)) bridge.write(`art/${name}.png`, picture(colour));
  if (obs) bridge.writeSettings(fs.readFileSync(bridge.settingsPath, 'utf8').replace('"stage"', '"obs"'));
  await (await bridge.start()).untilLink('vtube_studio');
  // This process is the simulator's, so it has no time for a flood of events.
  bridge.client.close();
  bridge.client = await bridge.connect();
  return { vts, bridge };
}

/**
 * The percentage of the frames due during `action` that arrived. A change of face brings a frame
 * forward, so those extra ones may not make up for any that the bridge says it skipped.
 * @param {Scene} scene @param {() => unknown} action
 */
async function framesDuring({ vts, bridge }, action) {
  const skipped = async () => (await bridge.ok('status')).adapters.vtube_studio.frames_skipped;
  const [skippedBefore, start] = [await skipped(), performance.now()];
  await action();
  const end = performance.now();
  const lost = (await skipped()) - skippedBefore;
  await until('a later frame', () => vts.frames.at(-1).time > end);
  const due = Math.floor(((end - start) * FPS) / 1000);
  const arrived = vts.frames.filter(({ time }) => start <= time && time <= end).length;
  return (100 * Math.min(arrived, due - lost)) / due;
}

/** Angry, with its eyes open and its mouth shut, within two seconds. @param {Scene} scene */
function endsAngry({ vts }) {
  const isAngry = () => {
    const { MouthOpen, MouthSmile, EyeOpenLeft } = vts.frames.at(-1).values;
    const isWorn = [...vts.puppet.expressions].join() === 'furious.exp3.json';
    return isWorn && MouthOpen === 0 && MouthSmile < 0.45 && EyeOpenLeft > 0.2;
  };
  return succeeds(until('the last face', isAngry, { timeout: 2000 }));
}

/** @param {Promise<unknown>} promise */
const succeeds = (promise) => promise.then(Boolean, () => false);

/** @param {string} name @param {number} share @param {boolean} isRight */
function rowWithFace(name, share, isRight) {
  const measured = `${share.toFixed(1)}%; the last face is ${isRight ? 'right' : 'wrong'}`;
  return { name, measured, target: '99%; right', isMet: share >= 99 && isRight };
}

/** @param {Scope} scope */
async function measureBusyCores(scope) {
  const scene = await startScene(scope);
  await scene.bridge.ok('mouth', chatter(SECONDS + 2));
  const spin = () => spawn('sh', ['-c', 'while :; do :; done'], { timeout: SECONDS * 2000 });
  const spinners = Array.from({ length: 2 * os.availableParallelism() }, spin);
  const share = await framesDuring(scene, () => sleep(SECONDS * 1000));
  for (const spinner of spinners) spinner.kill();
  await scene.bridge.stop();
  const name = 'Frames sent, with two busy loops for each core';
  return { name, measured: `${share.toFixed(1)}%`, target: '99%', isMet: share >= 99 };
}

/** @param {Scene} scene @param {string} where @param {() => Promise<boolean>} isShown */
async function measureFlood(scene, where, isShown = async () => true) {
  const { pid } = scene.bridge.process;
  const before = processorMs(pid);
  const flood = fork(`${ROOT}bench/support/flood.js`, [scene.bridge.port, RATE, SECONDS]);
  const news = on(flood, 'message', { close: ['disconnect'] });
  await news.next();
  const share = await framesDuring(scene, () => news.next());
  const [{ answered, elapsed, lastFace }] = (await news.next()).value;
  const isTold = lastFace.mood === 'angry' && lastFace.state === 'idle';
  const isRight = isTold && (await endsAngry(scene)) && (await isShown());
  const cpu = (processorMs(pid) - before) / elapsed / 10;
  await scene.bridge.stop();
  return [
    {
      name: `Messages answered in a flood, ${where}`,
      measured: `${answered} in ${elapsed.toFixed(2)} s, at ${cpu.toFixed(0)}% CPU`,
      target: `${RATE * SECONDS}, at most 0.1 s behind`,
      isMet: answered === RATE * SECONDS && elapsed <= SECONDS + 0.1,
    },
    rowWithFace('Frames sent in that flood', share, isRight),
  ];
}

/** @param {Scope} scope */
async function measureFloodWithObs(scope) {
  const obs = await Obs.create();
  scope.after(() => obs.dispose());
  const live = await (await obs.start()).goLive();
  const scene = await startScene(scope, obs);
  await scene.bridge.command(['obs', 'setup']);
  await scene.bridge.untilLink('caption');
  await obs.untilColour(live, 'blue', PLACED);
  const isShown = () => succeeds(obs.untilColour(live, 'red', PLACED, { timeout: 2000 }));
  return measureFlood(scene, 'with pictures and captions in OBS too', isShown);
}

/** A bot's piece is decoded all at once, where `speak` stays only seconds ahead. @param {Scope} scope */
async function measureDecoding(scope) {
  const audio = longTalker()(30).toString('base64');
  const message = Buffer.from(`${JSON.stringify({ id: 1, type: 'segment', utterance_id: 'long', audio })}\n`);
  const scene = await startScene(scope);
  const bot = await scene.bridge.connect();
  const share = await framesDuring(scene, async () => {
    bot.socket.write(message);
    await sleep(1000);
    await scene.bridge.ok('show', { mood: 'angry' });
    const reply = await until('the decoding', () => bot.strays[0], { timeout: 60000 });
    assert.ok(reply.ok, reply.error?.message);
  });
  const isRight = await endsAngry(scene);
  await scene.bridge.stop();
  return rowWithFace('Frames sent while half an hour of MP3 is decoded', share, isRight);
}

/** @param {Scope} scope */
export async function measure(scope) {
  return [
    await measureBusyCores(scope),
    await measureDecoding(scope),
    ...(await measureFlood(await startScene(scope), 'with a subscriber')),
    ...(await measureFloodWithObs(scope)),
  ];
}
