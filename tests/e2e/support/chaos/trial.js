// One fault, from its beginning to the right face on every output.
import assert from 'node:assert/strict';
import { sleep } from '../wait.js';
import { OUTPUTS, takeGaps, untilShown } from './outputs.js';

const RECOVERY_LIMIT_MS = 5000;
/** Under the length of any fault, so an output that waits for another's app cannot pass. */
const GAP_LIMIT_MS = 500;

function assertNoLinkChanged(show, bystanders) {
  const changes = show.events.filter(({ event, name }) => event === 'adapter' && bystanders.includes(name));
  assert.deepEqual(changes, [], `a link changed: ${JSON.stringify(changes)}`);
}

/** Gives the ms from the app's return to the right face, and the others' longest gap in frames. */
export async function runTrial(show, { victims, strike }, chance, seconds) {
  const bystanders = OUTPUTS.filter((name) => !victims.includes(name));
  const counts = await show.studio.ask('counts');
  const logStart = show.bridge.log.length;
  show.events.length = 0;
  await takeGaps(show);

  const mend = await strike(show, chance);
  await show.changeFace(chance);
  await Promise.all([untilShown(show, bystanders, RECOVERY_LIMIT_MS), sleep(seconds * 1000)]);
  await mend();
  const recovery = await untilShown(show, OUTPUTS, RECOVERY_LIMIT_MS);
  assert.ok(recovery <= RECOVERY_LIMIT_MS, `the face was back after ${recovery.toFixed(0)} ms`);

  assertNoLinkChanged(show, bystanders);
  if (bystanders.includes('vtube_studio')) assert.deepEqual(await show.studio.ask('counts'), counts);
  if (bystanders.includes('speaker')) assert.doesNotMatch(show.bridge.log.slice(logStart), /speaker:/);
  const gaps = Object.entries(await takeGaps(show)).filter(([name]) => bystanders.includes(name));
  for (const [name, gap] of gaps) assert.ok(gap <= GAP_LIMIT_MS, `${name} got no frame for ${gap} ms`);
  return { recovery, gap: Math.max(...gaps.map(([, gap]) => gap)) };
}
