// Every output at once, through rounds of every kind of fault. docs/faults.md says how to run it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Chance } from './support/chaos/chance.js';
import { FAULTS } from './support/chaos/faults.js';
import { OUTPUTS, untilShown } from './support/chaos/outputs.js';
import { Record } from './support/chaos/record.js';
import { Show } from './support/chaos/show.js';
import { runTrial } from './support/chaos/trial.js';
import { settledUsage, untilAsLeanAs } from './support/chaos/usage.js';

const { CHAOS_SEED: SEED = '1', CHAOS_MINUTES = '0', CHAOS_ONLY = '', CHAOS_CSV } = process.env;
const MINUTES = Number(CHAOS_MINUTES);
const KINDS = FAULTS.filter(({ name }) => name.match(CHAOS_ONLY));
/** From the second round to the last. The first loads what each fault needs for the first time. */
const GROWTH_LIMIT_KB = 1024;

/** Samples are taken with every link up, the sound devices open, and no line. */
async function runFault(show, fault, round, first) {
  const chance = new Chance(`${SEED} ${round} ${fault.name}`);
  const [least, most] = fault.seconds;
  const seconds = round === 1 ? least : chance.between(least * 1000, most * 1000) / 1000;
  try {
    await show.resumeTalking();
    const times = await runTrial(show, fault, chance, seconds);
    await show.hush();
    const usage = await untilAsLeanAs(show.bridge.process, first);
    show.trimLog();
    return { round, fault: fault.name, ...times, ...usage };
  } catch (cause) {
    const log = show.bridge.log.slice(-4000) + (await show.obituary());
    throw new Error(`seed ${SEED}, round ${round}, ${fault.name}: ${cause.message}\n${log}`, { cause });
  }
}

test(`the face is right after every fault, and the other outputs never notice (seed ${SEED})`, async (t) => {
  assert.ok(MINUTES >= 0, 'CHAOS_MINUTES must be a number of minutes');
  assert.ok(KINDS.length, `CHAOS_ONLY must match one of: ${FAULTS.map(({ name }) => name).join('; ')}`);
  console.log(`seed ${SEED}`);
  const order = new Chance(SEED);
  const record = new Record(CHAOS_CSV);
  const show = await Show.start(t);
  await show.changeFace(order);
  await untilShown(show, OUTPUTS, 30000);
  await show.hush();
  const first = await settledUsage(show.bridge.process);

  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  let rounds = 0;
  try {
    do {
      for (const fault of order.shuffle(KINDS)) {
        record.add({ ...(await runFault(show, fault, rounds + 1, first)), second: elapsed() });
      }
      const resident = record.residentKbByRound(++rounds).at(-1);
      console.log(`round ${rounds} ended at ${elapsed().toFixed(0)} s, with ${resident} kB resident`);
    } while (elapsed() < MINUTES * 60);
  } finally {
    if (record.rows.length) console.log(`${show.linesSpoken} lines spoken\n${record.summary(first)}`);
  }

  const resident = record.residentKbByRound(rounds);
  if (rounds > 2) assert.ok(resident.at(-1) - resident[1] <= GROWTH_LIMIT_KB, `memory grew: ${resident.join(', ')} kB`);
});
