// Runs the named parts, or all of them, and prints each figure beside its target.
import os from 'node:os';

/**
 * A part is a file here that exports `measure(scope)`, which resolves with rows.
 * @typedef {{ name: string, measured: string, target?: string, isMet?: boolean }} Row
 * @typedef {{ after(cleanUp: () => unknown): void }} Scope
 */
const PARTS = ['pump', 'latency', 'idle', 'hearing', 'load', 'scale'];

/** @param {string} part @returns {Promise<Row[]>} */
async function run(part) {
  /** @type {(() => unknown)[]} */
  const cleanUps = [];
  const { measure } = await import(`./${part}.js`);
  try {
    return await measure({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const parts = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = parts.find((part) => !PARTS.includes(part));
if (unknown) {
  console.error(`there is no part "${unknown}"; choose from ${PARTS.join(', ')}`);
  process.exit(2);
}

const machine = `${os.availableParallelism()} cores of ${os.cpus()[0].model}`;
console.log(`${machine}, load ${os.loadavg()[0].toFixed(1)}, Node ${process.version}\n`);
console.log('| Figure | Measured | Target | |\n|---|---|---|---|');
for (const part of parts) {
  for (const { name, measured, target, isMet } of await run(part)) {
    console.log(`| ${name} | ${measured} | ${target ?? ''} | ${target ? (isMet ? 'met' : 'MISSED') : ''} |`);
    if (target && !isMet) process.exitCode = 1;
  }
}
