// What the bridge holds of the machine, read from /proc.
import fs from 'node:fs';
import { sleep, until } from '../wait.js';

function usageOf({ pid }) {
  const status = fs.readFileSync(`/proc/${pid}/status`, 'utf8');
  const field = (name) => Number(status.match(new RegExp(`^${name}:\\s*(\\d+)`, 'm'))[1]);
  const descriptors = fs.readdirSync(`/proc/${pid}/fd`).length;
  return { residentKb: field('VmRSS'), threads: field('Threads'), descriptors };
}

/** The least of each over a second, which leaves out a line or a client that is just ending. */
export async function settledUsage(process) {
  const least = usageOf(process);
  for (let i = 0; i < 20; i++) {
    await sleep(50);
    for (const [key, value] of Object.entries(usageOf(process))) least[key] = Math.min(least[key], value);
  }
  return least;
}

/** Waits for threads and descriptors to be no more than in `first`, and gives that reading. */
export function untilAsLeanAs(process, first) {
  let usage;
  const isLean = () => {
    usage = usageOf(process);
    return usage.threads <= first.threads && usage.descriptors <= first.descriptors && usage;
  };
  return until('', isLean, { timeout: 4000 }).catch(() => {
    throw new Error(`the bridge grew from ${JSON.stringify(first)} to ${JSON.stringify(usage)}`);
  });
}
