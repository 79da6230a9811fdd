// Input past each stated limit, and the worst that is legal, under a cap of 1 GiB. Linux only.
//
//     node bench/limits.js [BINARY] [PATTERN]
//
// Each row has a new bridge, which must give the expected answers and then go on. It needs libfaketime,
// which scripts/bench installs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

process.env.BRIDGE_BINARY = path.resolve(process.argv[2] ?? 'build/avatar-bridge');
const { Bridge } = await import('../tests/e2e/support/bridge.js');
const { runBehind } = await import('../tests/e2e/support/faults.js');
const { TRANSPORTS } = await import('../tests/e2e/support/transports.js');
const { wav } = await import('../tests/e2e/support/sound.js');
const { upload } = await import('../tests/e2e/support/upload.js');
const { sleep, until } = await import('../tests/e2e/support/wait.js');
const { ask, openWire, portOf } = await import('../tests/e2e/support/wire.js');

const MIB = 1 << 20;
// The cap counts each thread's whole stack, though little of it is ever touched.
const CAP = `prlimit --data=${1024 * MIB} --stack=${MIB}`;
const wanted = new RegExp(process.argv[3] ?? '');

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const zeros = (count) => `[${'0,'.repeat(count - 1)}0]`;
const outcomeOf = (reply) => (reply.error ? `${reply.error.code}: ${reply.error.message}` : 'ok');

function memoryOf(bridge, field) {
  const status = fs.readFileSync(`/proc/${bridge.process.pid}/status`, 'utf8');
  return (Number(status.match(`${field}:\\s*(\\d+)`)?.[1]) / 1024).toFixed(0);
}

/** `prepare` gives the step to be timed, which gives one reply or several. */
async function measure(name, expected, prepare, env = {}) {
  if (!wanted.test(name)) return;
  const endings = [];
  const t = { after: (ending) => endings.push(ending) };
  const bridge = await Bridge.create(t, { env });
  runBehind(bridge, CAP);
  try {
    await bridge.start();
    const step = await prepare(bridge, t);
    const start = performance.now();
    const outcomes = [await step()].flat().map(outcomeOf);
    const took = (performance.now() - start).toFixed(0);
    for (const outcome of outcomes) assert.match(outcome, expected);
    await bridge.ok('show', { mood: 'happy' });
    await bridge.ok('stop');
    await sleep(200);
    const codes = outcomes.map((outcome) => outcome.split(':')[0]);
    const tally = [...new Set(codes)].map((code) => `${codes.filter((c) => c === code).length} ${code}`);
    console.log([name, took, memoryOf(bridge, 'VmHWM'), memoryOf(bridge, 'VmRSS'), tally].join('\t'));
  } catch (error) {
    console.log(`${name}\tFAILED: ${error}\n${bridge.log.slice(-300)}`);
    process.exitCode = 1;
  }
  for (const ending of endings.reverse()) await Promise.resolve(ending()).catch(() => {});
}

/** Sends a message of that type from `clients` at once. `makeFields` gives its other members. */
async function onEachTransport(name, expected, type, makeFields, clients = 1) {
  for (const [transport, open] of Object.entries(TRANSPORTS)) {
    await measure(`${name}, ${transport}`, expected, async (bridge, t) => {
      const body = Buffer.from(`{"id":1,"type":"${type}",${makeFields()}}`);
      const senders = await Promise.all(times(clients, () => open(t, bridge, type)));
      return () => Promise.all(senders.map((send) => send(body)));
    });
  }
}

const padding = (size) => () => `"own":"${'x'.repeat(size)}"`;
const mostValues = () => `"envelope":${zeros(1999990)},"fps":30`;
const mostKeys = () => `"presets":{${times(1999990, (i) => `"k${i}":"v"`)}}`;
const OR_BUSY = (pattern) => new RegExp(`${pattern}|^busy: .*256 MiB`);

console.log('input\tms\tpeak MiB\tafter MiB\tanswers');
await onEachTransport('32 MiB', /^ok/, 'status', padding(32 * MIB - 40));
await onEachTransport('33 MiB', /32 MiB/, 'status', padding(33 * MIB));
await onEachTransport('400 MiB', /32 MiB/, 'status', padding(400 * MIB));
await onEachTransport('31 MiB of [', /64 levels/, 'status', () => `"own":${'['.repeat(31 * MIB)}`);
await onEachTransport('31 MiB of 0,', /2000000 values/, 'status', () => `"own":${zeros(15.5 * MIB)}`);
await onEachTransport('2 million frames', /30 minutes/, 'mouth', mostValues);
await onEachTransport('2 million keys', /100000 groups/, 'select', mostKeys);
await onEachTransport('long text', /64 KiB|65536/, 'caption', () => `"text":"${'x'.repeat(65537)}"`);
await onEachTransport('long name', /255/, 'show', () => `"mood":"${'x'.repeat(MIB)}"`);
await onEachTransport('late piece', /30 minutes|1800000/, 'segment', () => '"utterance_id":"a","envelope":[1],"offset_ms":1800001');
await onEachTransport('127 x 32 MiB', OR_BUSY('^ok'), 'status', padding(32 * MIB - 40), 127);
await onEachTransport('127 x 2 million frames', OR_BUSY('30 minutes'), 'mouth', mostValues, 127);

await measure('long id', /64 KiB/, (bridge) => async () => {
  const body = JSON.stringify({ id: 'x'.repeat(31 * MIB) });
  return (await ask(portOf(bridge), 'POST /api/status', { body })).reply;
});
await measure('long headers', /80 KiB/, (bridge) => async () => {
  const headers = { cookie: 'x'.repeat(100000) };
  return (await ask(portOf(bridge), 'GET /api/status', { headers })).reply;
});
await measure('101 query fields', /100/, (bridge) => async () => {
  return (await ask(portOf(bridge), `GET /api/status?${times(101, (i) => `f${i}=1`).join('&')}`)).reply;
});
await measure('client 129', /128/, async (bridge, t) => {
  for (let i = 0; i < 127; i++) await (await bridge.connect()).ok('status');
  return async () => (await TRANSPORTS.lines(t, bridge))(Buffer.from('{"id":1,"type":"status"}'));
});
await measure('127 clients that never read', /^ok/, (bridge, t) => async () => {
  const flood = Buffer.from(`{"id":"${'x'.repeat(60000)}","type":"status"}\n`.repeat(100));
  const wires = await Promise.all(times(127, () => openWire(t, { path: bridge.socket })));
  await Promise.all(wires.map(({ socket }) => new Promise((sent) => socket.pause().write(flood, sent))));
  return bridge.request('status');
});
await measure('settings of 100 MiB', /1 MiB|1048576/, (bridge) => {
  bridge.write('bridge.toml', '#'.repeat(100 * MIB));
  return () => bridge.request('reload');
});

async function queueUntilRefused(bridge, fields) {
  for (;;) {
    const reply = await bridge.request('speak', { ...fields, play: false });
    if (!reply.ok) return reply;
  }
}

const silence = (size) => Buffer.concat([wav([], { dataSize: size }), Buffer.alloc(size)]);
await measure('line 257', /256 lines/, (bridge) => {
  const path = bridge.write('long.wav', silence(10 * MIB));
  return () => queueUntilRefused(bridge, { path });
});
await measure('257 MiB of audio', /256 MiB/, (bridge) => {
  const audio = silence(23 * MIB).toString('base64');
  return () => queueUntilRefused(bridge, { audio });
});

/** The refusal of a line, or else its ending. */
async function endOf(bridge, reply) {
  if (!reply.ok) return reply;
  const isEnding = ({ phase }) => phase === 'failed' || phase === 'finished';
  return until('the line to end', () => bridge.client.events.find(isEnding), { timeout: 60000 });
}

// What does not tell its length fails when it gets there, so the bridge's clock is sped up.
const HURRIED = { LD_PRELOAD: '/usr/$LIB/faketime/libfaketimeMT.so.1', FAKETIME: '+0 x100' };

const endlessStream = (bridge) => async () => {
  const request = upload(bridge, { play: 'false', format: 's16le:8000:1' });
  const noise = Buffer.alloc(MIB, 'noise');
  request.on('drain', () => request.write(noise)).write(noise);
  return endOf(bridge, { ok: true }).finally(() => request.destroy());
};
await measure('endless stream, clock x100', /30 minutes/, endlessStream, HURRIED);

const HOURS = '-loglevel error -f lavfi -i anullsrc=r=8000:cl=mono -t 3700';
for (const [name, codec] of [['hours.flac', 'flac'], ['hours.ogg', 'libvorbis'], ['hours.mp3', 'libmp3lame']]) {
  let encoded;
  const encode = (bridge) => {
    if (!encoded) execFileSync('ffmpeg', [...HOURS.split(' '), '-c:a', codec, bridge.path(name)]);
    return (encoded ??= fs.readFileSync(bridge.path(name)));
  };
  const ways = {
    path: (bridge, bytes) => bridge.request('speak', { path: bridge.write(name, bytes), play: false }),
    audio: (bridge, bytes) => bridge.request('speak', { audio: bytes.toString('base64'), play: false }),
    segment: (bridge, bytes) => bridge.request('segment', { utterance_id: 'a', audio: bytes.toString('base64') }),
    upload: (bridge, bytes) => upload(bridge, { play: 'false' }).end(bytes).reply,
  };
  for (const [way, send] of Object.entries(ways)) {
    const isPlayed = way === 'upload';
    const prepare = (bridge) => {
      const bytes = encode(bridge);
      return async () => endOf(bridge, await send(bridge, bytes));
    };
    const title = `${name} by ${way}${isPlayed ? ', clock x100' : ''}`;
    await measure(title, /30 minutes/, prepare, isPlayed ? HURRIED : {});
  }
}
