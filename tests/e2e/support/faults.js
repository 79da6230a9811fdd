// Faults of the system itself: a kill or a stall at one system call, a full disk, a silent resolver,
// a clock that jumps.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import { hasPrivateNetwork, ROOT } from './bridge.js';
import { until } from './wait.js';

const works = (command) => spawnSync('sh', ['-c', command]).status === 0;
const needing = (isAllowed, reason) => ({ skip: !isAllowed && reason });
const mayMount = works('unshare --mount mount -t tmpfs none /tmp');

export const withTracing = needing(
  works('strace -o /dev/null -e trace=none -p $$ & sleep 0.5; kill $!'),
  'needs strace, and leave to attach it',
);
export const withMounts = needing(mayMount, 'needs a mount namespace of its own');
export const withResolver = needing(
  mayMount && hasPrivateNetwork,
  'needs mount and network namespaces of its own',
);

/** From now on the bridge's commands run behind `prefix`, a line of shell. */
export function runBehind(bridge, prefix) {
  const script = bridge.write('behind.sh', `#!/bin/sh\nexec ${prefix} '${bridge.binary}' "$@"\n`);
  fs.chmodSync(script, 0o755);
  bridge.binary = script;
}

/** Oldest first. Sorting would lose that, as readdirSync does: ids gain a digit, and wrap around. */
function threadsIn(tasks) {
  const folder = fs.opendirSync(tasks);
  const ids = [];
  for (let entry; (entry = folder.readSync()); ) ids.push(entry.name);
  folder.closeSync();
  return ids;
}

/** Attaches strace to the bridge's newest thread of that name. Its `ended` is a promise. */
export async function traceThread(t, bridge, name, options) {
  const tasks = `/proc/${bridge.process.pid}/task`;
  const isNamed = (id) => fs.readFileSync(`${tasks}/${id}/comm`, 'utf8').trim() === name;
  const strace = spawn('strace', [...options, '-p', threadsIn(tasks).findLast(isNamed)]);
  t.after(() => strace.kill('SIGKILL'));
  strace.ended = once(strace, 'close');
  strace.text = '';
  strace.stderr.on('data', (text) => (strace.text += text));
  await until('strace to attach', () => strace.text.includes('attached'));
  return strace;
}

/** Runs the bridge where `mount`, a command, has run. Gives the root of what it sees. */
async function mountFor(t, bridge, mount) {
  const holder = spawn('unshare', ['--mount', 'sh', '-c', `${mount} && echo && exec cat`]);
  t.after(() => holder.kill());
  await once(holder.stdout, 'data');
  runBehind(bridge, `nsenter --mount --target ${holder.pid} --wd='${bridge.folder}'`);
  return `/proc/${holder.pid}/root`;
}

/** Makes the bridge's folder `disk` a small disk, which the test reaches by `path`. */
export async function smallDisk(t, bridge) {
  const folder = bridge.path('disk');
  fs.mkdirSync(folder);
  const root = await mountFor(t, bridge, `mount -t tmpfs -o size=1m,nr_inodes=100 none '${folder}'`);
  const path = (name) => `${root}${folder}/${name}`;
  const untilFull = (write) => {
    try {
      for (let i = 0; ; i++) write(i);
    } catch (error) {
      if (error.code !== 'ENOSPC') throw error;
    }
  };
  return {
    path,
    files: () => fs.readdirSync(path(''), { recursive: true }).sort(),
    /** Files can still be made, but not written. */
    fill() {
      fs.mkdirSync(path('filler'), { recursive: true });
      untilFull(() => fs.appendFileSync(path('filler/bytes'), Buffer.alloc(4096)));
    },
    /** Not even a file or a folder can be made. */
    fillUtterly() {
      this.fill();
      untilFull((i) => fs.writeFileSync(path(`filler/${i}`), ''));
    },
    free: () => fs.rmSync(path('filler'), { recursive: true }),
  };
}

/** Gives the bridge a name server that never answers, and lists what it is asked. */
export async function silentResolver(t, bridge) {
  const questions = [];
  const server = dgram.createSocket('udp4').on('message', (bytes) => questions.push(`${bytes}`));
  await once(server.bind(53, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const settings = bridge.write('resolv.conf', 'nameserver 127.0.0.1\noptions timeout:30\n');
  await mountFor(t, bridge, `mount --bind '${settings}' /etc/resolv.conf`);
  return questions;
}

/** From now on, each time that the bridge reads the wall clock, it has moved by `seconds`. */
export function restlessClock(bridge, seconds) {
  const name = 'restless-clock.so';
  execFileSync('cc', ['-shared', '-fPIC', `${ROOT}tests/rigs/restless-clock.c`, '-o', bridge.path(name)]);
  // LD_PRELOAD is split at spaces, which the folder's name may have.
  Object.assign(bridge.env, { LD_LIBRARY_PATH: bridge.folder, LD_PRELOAD: name, CLOCK_STEP_SECONDS: `${seconds}` });
}
