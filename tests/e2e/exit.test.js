// INT and TERM in the middle of a line, with every output on and one thing hung. Each test prints
// how long the exit took; name the Release build in BRIDGE_BINARY to measure it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';
import WebSocket from 'ws';
import { Bridge, startBridge } from './support/bridge.js';
import { silentResolver, traceThread, withResolver, withTracing } from './support/faults.js';
import { MockObs } from './support/mock-obs.js';
import { startSound } from './support/sound.js';
import { serve } from './support/upload.js';
import { Receiver } from './support/vmc.js';
import { prepare, sent, settingsFor, startSimulator, untilFace } from './support/vts/scene.js';
import { sleep, until } from './support/wait.js';
import { ask, openWebSocket, openWire, portOf } from './support/wire.js';

/** With room for a loaded machine, yet shorter than any hang here would last. */
const LONGEST_EXIT = 2500;

async function timedBridge(t, settings) {
  const bridge = await Bridge.create(t, { settings });
  bridge.env.TSAN_OPTIONS += ':atexit_sleep_ms=100'; // its usual second would count as the bridge's
  return bridge;
}

async function stopInTime(t, bridge, signal) {
  const child = bridge.process;
  const start = performance.now();
  const stopped = bridge.stop(signal);
  await once(child, 'exit');
  const took = performance.now() - start;
  child.stderr.resume();
  await stopped;
  t.diagnostic(`${signal}: ${took.toFixed(0)} ms`);
  assert.ok(took < LONGEST_EXIT, `${took} ms`);
}

/** As it arrived: the simulator draws nothing more for a plugin that has left. */
const lastInjected = (vts, input) =>
  sent(vts, 'InjectParameterDataRequest').at(-1).data.parameterValues.find(({ id }) => id === input).value;

/** A bridge in the middle of a line. `blank` says of each app whether it is at rest. */
async function onAir(t, { settings = '', prepare: setUp } = {}) {
  const [vts, obs, vmc] = await Promise.all([startSimulator(t), MockObs.start(t), Receiver.start(t)]);
  const [face, words] = [{}, {}];
  obs.inputs.set('Face', { inputKind: 'image_source', inputSettings: face });
  obs.inputs.set('Words', { inputKind: 'text_gdiplus_v2', inputSettings: words });
  const outputs = `${settingsFor(vts)}${obs.settings}[vmc]\nport = ${vmc.port}\n[stage]
    [png_obs]\nsource = "Face"\n[caption]\nbackend = "obs"\nsource = "Words"\n`;
  const bridge = await timedBridge(t, outputs + settings);
  const prepared = await setUp?.(bridge);
  await (await bridge.start()).untilLink('vtube_studio');
  const page = new WebSocket(`ws://127.0.0.1:${bridge.port}/stage/feed`).on('error', () => {});
  await once(page, 'message');
  await bridge.ok('mouth', { envelope: Array(600).fill(1), fps: 10, text: 'word '.repeat(150) });
  await untilFace(vts, 'an open mouth', (outputs) => outputs.ParamMouthOpenY > 0.9);
  const blank = {
    vts: () => lastInjected(vts, 'MouthOpen') === 0,
    picture: () => !face.file,
    caption: () => !words.text,
    vmc: () => Object.values(vmc.shapes).every((weight) => weight === 0),
    stage: () => page.readyState === WebSocket.CLOSED, // a page that loses its feed goes blank
  };
  await until('every app to show the line', () => !Object.values(blank).some((is) => is()));
  const leave = async (signal, hung = []) => {
    await stopInTime(t, bridge, signal);
    for (const [app, isBlank] of Object.entries(blank)) {
      if (!hung.includes(app)) await until(`${app} to be at rest`, isBlank);
    }
  };
  return { bridge, vts, obs, prepared, leave };
}

test('with nothing hung', async (t) => {
  await (await onAir(t)).leave('SIGINT');
});

test('with OBS frozen', async (t) => {
  const { obs, leave } = await onAir(t);
  for (const socket of obs.server.clients) socket.pause();
  await leave('SIGTERM', ['picture', 'caption']);
});

test('with OBS frozen, and a reload waiting for it', async (t) => {
  const { bridge, obs, leave } = await onAir(t);
  for (const socket of obs.server.clients) socket.pause();
  const settings = fs.readFileSync(bridge.settingsPath, 'utf8');
  const other = await MockObs.start(t);
  other.inputs = obs.inputs;
  bridge.write('bridge.toml', settings.replace(obs.settings, other.settings));
  bridge.process.kill('SIGHUP');
  await sleep(30);
  await leave('SIGTERM', ['picture', 'caption']);
});

test('with VTube Studio frozen', async (t) => {
  const { vts, leave } = await onAir(t);
  for (const { socket } of vts.sessions) socket.pause();
  await leave('SIGINT', ['vts']);
});

test('with the sound server frozen, and a request waiting for it', async (t) => {
  const sound = await startSound(t);
  const prepare = (bridge) => Object.assign(bridge.env, sound.env);
  const { bridge, leave } = await onAir(t, { settings: '[microphone]\n', prepare });
  await until('the microphone', async () => (await bridge.ok('status')).microphone.link === 'connected');
  const owner = await bridge.connectOwner();
  sound.freeze();
  await bridge.untilLogged(/microphone: (?!connect)|not answering|stopped/);
  // In one write, so that the first reply shows that the bridge has both.
  owner.socket.cork();
  const [status, devices] = [owner.ok('status'), owner.request('devices')];
  owner.socket.uncork();
  await status;
  await sleep(200);
  await leave('SIGTERM').finally(() => sound.thaw());
  assert.equal((await devices).ok, false);
});

test('with a TTS server that never answers', async (t) => {
  const server = await serve(t, () => {});
  const { bridge, leave } = await onAir(t, { settings: `[tts]\nurl = "${server.url}"\n` });
  await bridge.ok('speak', { text: 'Hello' });
  await until('the request', () => server.requests.length);
  await leave('SIGINT');
});

test('with a TTS command that ignores signals', async (t) => {
  const command = ['sh', '-c', 'trap "" INT TERM HUP; echo $$ > pid; exec sleep 60'];
  const { bridge, leave } = await onAir(t, { settings: `[tts]\ncommand = ${JSON.stringify(command)}\n` });
  await bridge.ok('speak', { text: 'Hello' });
  const file = bridge.path('pid');
  const pid = await until('the command', () => fs.existsSync(file) && Number(fs.readFileSync(file)));
  await leave('SIGTERM');
  await until('the command to end', () => !fs.existsSync(`/proc/${pid}/fd/0`));
});

test('with clients that never read, or never finish', async (t) => {
  const { bridge, leave } = await onAir(t);
  const id = 'x'.repeat(60000);
  for (const text of [
    `{"id":"${id}","type":"status"}\n`.repeat(300),
    `GET /api/status?id=${id} HTTP/1.1\r\n\r\n`.repeat(300),
    'POST /api/speak HTTP/1.1\r\nContent-Length: 99\r\n\r\nRIFF',
  ]) {
    (await openWire(t, portOf(bridge))).socket.pause().write(text);
  }
  await bridge.untilLogged(/not reading/);
  await leave('SIGINT');
});

test('with a name lookup that never ends, for a line', withResolver, async (t) => {
  const prepare = (bridge) => silentResolver(t, bridge);
  const { bridge, prepared: questions, leave } = await onAir(t, { prepare });
  await bridge.ok('speak', { url: 'http://voice.test/a.wav' });
  await until('the lookup', () => questions.length);
  await leave('SIGTERM');
});

test('with name lookups that never end, for the apps', withResolver, async (t) => {
  const apps = ['vtube_studio', 'obs', 'vmc'];
  const tables = apps.map((app) => `[${app}]\nhost = "${app}.test"\n`).join('');
  const bridge = await timedBridge(t, `${tables}[png_obs]\nsource = "Face"\n`);
  const questions = await silentResolver(t, bridge);
  await bridge.start();
  await until('the lookups', () => apps.every((app) => questions.join().includes(app)));
  await stopInTime(t, bridge, 'SIGINT');
});

test('with a disk that stalls in a save of the settings', withTracing, async (t) => {
  const { bridge, leave } = await onAir(t);
  const owner = await bridge.connectOwner();
  await owner.ok('status');
  const stall = ['-e', 'trace=fsync', '-e', 'inject=fsync:delay_enter=60s'];
  const strace = await traceThread(t, bridge, 'client', stall);
  owner.send({ type: 'configure', changes: { life: { enabled: false } } });
  await until('the stall', () => strace.text.includes('fsync('));
  // The system tells of an exit only once strace has let go of the thread.
  bridge.untilLogged(/something did not stop in time/).finally(() => strace.kill('SIGKILL'));
  await leave('SIGTERM');
});

/**
 * Each unknown tag is a line in the log, written while the avatar is being directed. Their 770 kB
 * is more than the pipe, the log's queue and the batch that it is writing can hold together.
 */
async function floodLog(bridge) {
  bridge.process.stderr.pause();
  const tag = (_, i) => `<do:${'q'.repeat(30)}${i}>`;
  const line = { envelope: Array(600).fill(1), text: `${Array.from({ length: 1000 }, tag).join('')}Hello` };
  let count = 0;
  const flood = async () => {
    for (; count < 5; count++) await bridge.ok('mouth', line);
  };
  flood().catch(() => {});
  await until('every reply', () => count === 5, { timeout: 60000 });
}

test('with a log that no one reads', async (t) => {
  const { bridge, leave } = await onAir(t);
  await floodLog(bridge);
  await leave('SIGTERM');
});

test('a log that is read again says how much it lost', async (t) => {
  const bridge = await startBridge(t);
  await floodLog(bridge);
  bridge.process.stderr.resume();
  await bridge.untilLogged(/\d+ lines were left out/);
});

test('a request that is pending at exit gets an error, on each transport', async (t) => {
  const { vts, bridge } = await prepare(t);
  await (await bridge.start()).untilLink('vtube_studio');
  const socket = await openWebSocket(t, portOf(bridge));
  vts.stall();
  const listings = () => vts.requests.filter(({ type }) => type !== 'InjectParameterDataRequest').length;
  const before = listings();
  const overHttp = ask(portOf(bridge), 'POST /api/vts_model');
  await until('the request to be passed on', () => listings() > before);
  const overLines = bridge.request('vts_model');
  socket.send('{"id":1,"type":"vts_model"}');
  socket.send('{"id":2,"type":"status"}');
  await Promise.all([socket.untilReply(2), bridge.ok('status'), ask(portOf(bridge), 'GET /api/status')]);
  await bridge.stop();
  for (const reply of [await overLines, await socket.untilReply(1), (await overHttp).reply]) {
    assert.match(reply.error.code, /^(busy|not_connected|disconnected)$/);
  }
});
