// How often the bridge wakes with nothing to draw, while VTube Studio, real OBS and a stage page
// are connected: before its first line, after one, and while a look keeps a parameter set.
import assert from 'node:assert/strict';
import WebSocket from 'ws';
import { Obs, pictureBridge } from '../tests/e2e/support/obs.js';
import { startSound, tone, wav } from '../tests/e2e/support/sound.js';
import { sleep } from '../tests/e2e/support/wait.js';
import { startSimulator } from './support/bridge.js';
import { usage } from './support/programs.js';

const SECONDS = 10;
const LOOK = '[[look.rules]]\nname = "blush"\nwhen = "shy"\nset = { "vts/parameter/Brows" = 1 }\n';

/** @param {string} when @param {number} pid @returns {Promise<import('./main.js').Row>} */
async function countWakeUps(when, pid) {
  await sleep(2000);
  const before = usage(pid);
  await sleep(SECONDS * 1000);
  const after = usage(pid);
  assert.deepEqual(after.threads, before.threads, 'a thread that ends takes its count with it');
  const rate = (after.wakeUps - before.wakeUps) / SECONDS;
  return { name: `Wake-ups with life off, ${when}`, measured: `${rate} a second`, target: '5', isMet: rate <= 5 };
}

/** @param {import('./main.js').Scope} scope */
export async function measure(scope) {
  const obs = await Obs.create();
  scope.after(() => obs.dispose());
  const [vts, sound] = await Promise.all([startSimulator(scope), startSound(scope), obs.start()]);
  const extra = `[stage]\n[caption]\nbackend = "stage"\n[vtube_studio]\nport = ${vts.port}\n${LOOK}`;
  const bridge = await pictureBridge(scope, obs, { 'idle.png': 'red', 'talking.png': 'green' }, { extra });
  Object.assign(bridge.env, sound.env);
  await bridge.start();
  const page = new WebSocket(`ws://127.0.0.1:${bridge.port}/stage/feed`);
  page.on('message', (text) => JSON.parse(String(text)).wantsReceipt && page.send('{"receipt":true}'));
  for (const name of ['vtube_studio', 'png_obs', 'stage']) await bridge.untilLink(name);
  const rows = [await countWakeUps('at first', bridge.process.pid)];

  await bridge.ok('speak', { audio: wav(tone(1)).toString('base64'), text: 'Hello.' });
  await bridge.client.untilEvent({ event: 'line', phase: 'finished' });
  await sleep(5000); // the speaker stays open, in case another line follows
  rows.push(await countWakeUps('from 7 s after a line', bridge.process.pid));

  await bridge.ok('flag', { name: 'shy', value: true });
  rows.push(await countWakeUps('while a look holds a parameter', bridge.process.pid));
  return rows;
}
