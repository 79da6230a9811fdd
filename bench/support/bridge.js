// The bridge as it comes: the stage, its captions and VTube Studio on, with the vowels engine.
import { Bridge } from '../../tests/e2e/support/bridge.js';
import { Simulator } from '../../tests/e2e/support/vts/simulator.js';

/** @param {import('../main.js').Scope} scope */
export async function startSimulator(scope) {
  const vts = await new Simulator().start();
  scope.after(() => vts.quit());
  return vts;
}

/** Not yet running. @param {import('../main.js').Scope} scope @param {number} port of VTube Studio */
export function createBridge(scope, port, more = '') {
  const settings = `[stage]\n[caption]\nbackend = "stage"\n[lipsync]\n[vtube_studio]\nport = ${port}\n${more}`;
  return Bridge.create(scope, { settings });
}

/** A mouth that moves for this long. @param {number} seconds */
export const chatter = (seconds) => ({
  envelope: Array.from({ length: seconds * 30 }, (_, frame) => Math.abs(Math.sin(frame / 2.3))),
});
