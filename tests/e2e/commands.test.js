// The command line, against a running bridge and against none.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { Bridge, startBridge } from './support/bridge.js';
import { until } from './support/wait.js';
import { isWine, startWine } from './support/wine.js';

const RAW = ['--format', 's16le:8000:1', '--no-play'];
const rawAudio = (seconds) => Buffer.alloc(16000 * seconds, Buffer.from([0, 32, 0, 224]));
const parseLines = (text) => text.trim().split('\n').map(JSON.parse);

async function succeed(bridge, args, options) {
  const { code, stdout, stderr } = await bridge.command(args, options);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

test('help lists the commands, and each explains itself', async (t) => {
  const bridge = await Bridge.create(t);
  const overview = await succeed(bridge, ['--help']);
  const names = [...overview.matchAll(/^ {2}([a-z]+(?: [a-z]+)?) /gm)].map((match) => match[1]);
  assert.ok(names.includes('run') && names.includes('send'), overview);
  const columns = overview.match(/^ {2}\S.*/gm).map((row) => row.match(/^ {2}\S.*? {2,}/)?.[0].length);
  assert.equal(new Set(columns).size, 1, overview);
  for (const name of names) {
    const page = await succeed(bridge, [...name.split(' '), '-h']);
    assert.ok(page.startsWith(`Usage: avatar-bridge ${name} `), page);
  }
  assert.match(await succeed(bridge, ['help', 'speak']), /--no-play/);
});

test('--version tells what was built in', async (t) => {
  const bridge = await Bridge.create(t);
  const text = await succeed(bridge, ['--version']);
  const build = JSON.parse(await succeed(bridge, ['--version', '--json']));
  assert.match(text, /^avatar-bridge \d+\.\d+\.\d+\n/);
  assert.equal(text.split('\n')[0], `avatar-bridge ${build.version}`);
  assert.match(build.platform, /^(Linux|Windows|macOS) \w+$/);
  assert.deepEqual(build.outputs, ['vtube_studio', 'png_obs', 'stage', 'vmc', 'caption']);
  assert.deepEqual(build.formats.slice(0, 6), ['pcm', 'wav', 'mp3', 'vorbis', 'opus', 'flac']);
  assert.deepEqual(build.lipsync_engines, ['vowels', 'rms']);
  assert.deepEqual(Object.keys(build.models_3d), ['@pixiv/three-vrm', 'three']);
  assert.ok(text.includes(build.https), text);
  assert.equal(Object.keys(build.libraries).length, 12);
  for (const [name, version] of Object.entries({ ...build.libraries, ...build.models_3d })) {
    assert.match(version, /^\d+\.\d+/, name);
    assert.ok(text.includes(`${name} ${version}`), text);
  }
});

const MISUSES = [
  [[], /Usage:/],
  [['stauts'], /did you mean "status"\?/],
  [['vts'], /did you mean "vts model" or "vts tune"\?/],
  [['speak', 'a.wav', '--modo', 'sad'], /did you mean --mood\?/],
  [['speak', 'a.wav', '--mood'], /--mood needs a value/],
  [['speak', 'a.wav', '--wait=no'], /--wait takes no value/],
  [['speak'], /speak FILE/],
  [['speak', 'my', 'file.wav'], /does not expect "file.wav"; put quotes/],
  [['show'], /name a mood or a state/],
  [['show', 'sad', '--for', '1,5s'], /--for must be a time/],
  [['status', '--port', '70000'], /from 1 to 65535/],
  [['status', '--config='], /needs a path/],
];

test('wrong usage gets status 2 and a remedy', async (t) => {
  const bridge = await Bridge.create(t);
  for (const [args, pattern] of MISUSES) {
    const { code, stdout, stderr } = await bridge.command(args);
    assert.deepEqual({ args, code, stdout }, { args, code: 2, stdout: '' });
    assert.match(stderr, pattern);
  }
});

test('with no bridge running, a command says how to start one', async (t) => {
  const bridge = await Bridge.create(t);
  const { code, stderr } = await bridge.command(['status']);
  assert.equal(code, 1);
  const address = isWine ? `:${bridge.port}` : 'bridge\\.sock';
  assert.match(stderr, new RegExp(`no bridge is running at .*${address}.*avatar-bridge run`));
  const { stdout } = await bridge.command(['stop', '--json', '--port', `${bridge.port}`]);
  assert.equal(JSON.parse(stdout).error.code, 'not_running');
});

test('show, status and list', async (t) => {
  const bridge = await startBridge(t);
  const socket = isWine ? '' : ' and .*bridge.sock';
  await bridge.untilLogged(new RegExp(`listening on 127.0.0.1:${bridge.port}${socket}`));
  assert.equal(await succeed(bridge, ['show', 'Happy', '--state=listening']), '');
  assert.match(await succeed(bridge, ['status']), /mood +happy\nstate +listening\nspeaking +no/);
  assert.match(await succeed(bridge, ['list']), /Moods:\n {2}neutral\n/);

  await succeed(bridge, ['show', 'sad', '--for', '0.2s']);
  await bridge.client.untilEvent({ event: 'face', mood: 'sad' });
  await until('the mood to go back', async () => (await bridge.ok('status')).mood === 'happy');

  const refused = await bridge.command(['show', 'hapy']);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /did you mean "happy"/);
  assert.equal((await bridge.command(['perform', 'wave'])).code, 1);
});

test('--socket or --port reaches the bridge from anywhere', async (t) => {
  const bridge = await startBridge(t);
  const cwd = bridge.path('elsewhere');
  fs.mkdirSync(cwd);
  await bridge.ok('show', { mood: 'angry' });
  for (const flag of [...(isWine ? [] : [`--socket=${bridge.socket}`]), `--port=${bridge.port}`]) {
    assert.equal(JSON.parse(await succeed(bridge, [flag, 'status', '--json'], { cwd })).mood, 'angry');
  }
});

test('speak --wait returns when the line ends, with a path from its own folder', async (t) => {
  const bridge = await startBridge(t);
  bridge.write('voice/é.raw', rawAudio(0.3));
  const args = ['speak', 'é.raw', ...RAW, '--mood=sad', '--text=Hi there', '--wait', '--json'];
  const cwd = bridge.path('voice');
  const end = JSON.parse(await succeed(bridge, [...args, '-c', bridge.settingsPath], { cwd }));
  assert.deepEqual([end.ok, end.phase, end.heard], [true, 'finished', 'Hi there']);
  const { mood, speaking } = await bridge.ok('status');
  assert.deepEqual({ mood, speaking }, { mood: 'sad', speaking: false });

  const missing = await bridge.command(['speak', 'absent.wav', '--wait']);
  assert.equal(missing.code, 1);
  assert.match(missing.stderr, /absent\.wav/);
});

test('--interrupt and stop end a line', async (t) => {
  const bridge = await startBridge(t);
  bridge.write('long.raw', rawAudio(120));
  const waiting = bridge.command(['speak', 'long.raw', ...RAW, '--wait']);
  await bridge.client.untilEvent({ phase: 'started' });
  const id = (await succeed(bridge, ['speak', 'long.raw', ...RAW, '--interrupt'])).trim();
  assert.match((await waiting).stdout, /interrupted after/);
  await bridge.client.untilEvent({ utterance_id: id, phase: 'started' });
  assert.match(await succeed(bridge, ['stop']), /Stopped after/);
  assert.match(await succeed(bridge, ['stop']), /Nothing was being said/);
});

test('speak --wait fails if the bridge quits first', async (t) => {
  const bridge = await startBridge(t, { killable: true });
  const file = bridge.write('long.raw', rawAudio(120));
  const env = isWine ? await startWine() : {}; // one that outlives the bridge's
  const waiting = bridge.command(['speak', file, ...RAW, '--wait'], { env });
  await bridge.client.untilEvent({ phase: 'started' });
  await bridge.stop('SIGKILL');
  const { code, stderr } = await waiting;
  assert.equal(code, 1);
  assert.match(stderr, /the bridge closed the connection/);
});

test('send prints every reply, and fails if a message does', async (t) => {
  const bridge = await startBridge(t);
  const ids = [...Array(500).keys()];
  const input = ids.map((id) => JSON.stringify({ id, type: 'status' })).join('\r\n');
  for (const flags of [[], [`--port=${bridge.port}`]]) {
    const replies = parseLines(await succeed(bridge, ['send', ...flags], { input }));
    assert.deepEqual(replies.map((reply) => reply.id), ids);
  }
  const { code, stdout } = await bridge.command(['send'], { input: 'oops\n{"id":1,"type":"list"}' });
  assert.equal(code, 1);
  assert.deepEqual(parseLines(stdout).map((reply) => reply.ok), [false, true]);
});

test('send prints events as they come, and ends when the bridge does', async (t) => {
  const bridge = await startBridge(t);
  const sender = bridge.spawn(['send']);
  sender.stdin.write('{"id":1,"type":"subscribe"}\n');
  await until('the reply', () => sender.output.stdout.includes('"ok":true'));
  await bridge.ok('show', { mood: 'sad' });
  await until('the event', () => sender.output.stdout.includes('"mood":"sad"'));
  await bridge.stop('SIGINT');
  const { code, stderr } = await sender.finished;
  assert.equal(code, 1);
  assert.equal(stderr, 'avatar-bridge: the bridge closed the connection\n');
});
