// What a process has cost in all, its ended threads included.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

/** /proc has this only in steps of 10 ms, and Node cannot read the clock. @param {number} pid */
export function processorMs(pid) {
  const clock = (~pid << 3) | 2;
  return execFileSync('python3', ['-ISc', `import time; print(time.clock_gettime(${clock}))`]) * 1000;
}

/** @param {number} pid */
export const peakMb = (pid) => fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(/^VmHWM:\s+(\d+)/m)[1] / 1024;

/** The percentage of a core that it takes during `action`. @param {number} pid @param {() => unknown} action */
export async function coreShare(pid, action) {
  const [before, start] = [processorMs(pid), performance.now()];
  await action();
  const span = performance.now() - start;
  return (100 * (processorMs(pid) - before)) / span;
}

/**
 * Keeps this process, and those that it starts, on one core during `action`.
 * @template T @param {() => Promise<T>} action
 */
export async function onOneCore(action) {
  const allowed = fs.readFileSync('/proc/self/status', 'utf8').match(/^Cpus_allowed_list:\s+(\S+)/m)[1];
  /** @param {string | number} cores */
  const keepTo = (cores) => execFileSync('taskset', ['--all-tasks', '--pid', '--cpu-list', `${cores}`, `${process.pid}`]);
  keepTo(parseInt(allowed, 10));
  try {
    return await action();
  } finally {
    keepTo(allowed);
  }
}
