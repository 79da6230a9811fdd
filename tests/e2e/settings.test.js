// What `init` writes, and what `check` makes of files as people really save them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { Bridge, ROOT } from './support/bridge.js';
import { isWine, nativePath, notOnWindows } from './support/wine.js';

const EXAMPLE = fs.readFileSync(path.join(ROOT, 'bridge.toml.example'), 'utf8');

async function check(bridge, contents, args = []) {
  if (contents !== undefined) bridge.write('bridge.toml', contents);
  const { code, stdout } = await bridge.command(['check', '--json', ...args]);
  return { code, ...JSON.parse(stdout) };
}

test('with no file, the settings are those of the example that init writes', async (t) => {
  const bridge = await Bridge.create(t);
  fs.rmSync(bridge.settingsPath);
  const without = await check(bridge);
  assert.equal(without.exists, false);
  assert.equal(without.settings.control.port, 4477);
  assert.ok(without.settings.vtube_studio);

  assert.equal((await bridge.command(['init'])).code, 0);
  assert.equal(fs.readFileSync(bridge.settingsPath, 'utf8'), EXAMPLE);
  // The library is beside the file, wherever that is.
  const stage = { ...without.settings.stage, library: nativePath(bridge.path('models')) };
  assert.deepEqual((await check(bridge)).settings, { ...without.settings, stage });
});

test('init never overwrites', async (t) => {
  const bridge = await Bridge.create(t);
  bridge.write('bridge.toml', '# mine');
  const { code, stderr } = await bridge.command(['init']);
  assert.equal(code, 1);
  assert.match(stderr, /already exists/);
  assert.equal(fs.readFileSync(bridge.settingsPath, 'utf8'), '# mine');
});

test('init says when its file hides the settings that were in use', async (t) => {
  const bridge = await Bridge.create(t);
  const init = async () => {
    fs.rmSync(bridge.settingsPath);
    return (await bridge.command(['init'])).stdout;
  };
  assert.doesNotMatch(await init(), /takes the place/);
  bridge.write(`${bridge.configFolder}/bridge.toml`, 'life.seed = 3');
  assert.match(await init(), /takes the place of your settings in .*avatar-bridge.bridge\.toml/);
});

test('--config wins over the working folder, which wins over the config folder', async (t) => {
  const bridge = await Bridge.create(t);
  const seed = async (args) => (await check(bridge, undefined, args)).settings.life.seed;
  bridge.write('named.toml', 'life.seed = 1');
  bridge.write('bridge.toml', 'life.seed = 2');
  bridge.write(`${bridge.configFolder}/bridge.toml`, 'life.seed = 3');
  assert.equal(await seed(['-c', 'named.toml']), 1);
  assert.equal(await seed(), 2);
  fs.rmSync(bridge.settingsPath);
  assert.equal(await seed(), 3);

  const missing = await check(bridge, undefined, ['--config', 'absent.toml']);
  assert.equal(missing.code, 2);
  assert.match(missing.error.message, /absent\.toml does not exist/);
});

test("paths start at the file's folder or at home, and flags win", notOnWindows('it has no socket file'), async (t) => {
  const bridge = await Bridge.create(t);
  const control = async (socket, ...args) => {
    const file = bridge.write('設定 é/b.toml', `[control]\nsocket = '${socket}'`);
    return (await check(bridge, undefined, ['-c', file, ...args])).settings.control;
  };
  assert.equal((await control('ü.sock')).socket, bridge.path('設定 é/ü.sock'));
  assert.equal((await control('~/a.sock')).socket, bridge.path('a.sock'));
  assert.deepEqual(await control('a.sock', '--socket', 'b.sock', '--port=5000'), {
    host: '127.0.0.1',
    port: 5000,
    socket: bridge.path('b.sock'),
  });
});

test("a folder's path starts at the file's folder or at home too", async (t) => {
  const bridge = await Bridge.create(t);
  const libraryAt = async (folder) => {
    const file = bridge.write('設定 é/b.toml', `[stage]\nlibrary = '${folder}'`);
    return (await check(bridge, undefined, ['-c', file])).settings.stage.library;
  };
  assert.equal(await libraryAt('ü'), nativePath(bridge.path('設定 é/ü')));
  assert.equal(await libraryAt('~/a'), nativePath(bridge.path('a')));
});

test('encodings and line ends do not change what is read', async (t) => {
  const bridge = await Bridge.create(t);
  const text = '[control]\r\nport = "8001"\r\nsocket = "顔😀.sock"\r\n[stage]\r\nlibrary = "顔😀"';
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const contents of [text, text.replaceAll('\n', ''), `\ufeff${text}`, utf16(), utf16().swap16()]) {
    const { control, stage } = (await check(bridge, contents)).settings;
    assert.equal(control.port, 8001);
    assert.equal(control.socket, isWine ? undefined : bridge.path('顔😀.sock'));
    assert.equal(stage.library, nativePath(bridge.path('顔😀')));
  }
});

test('a table is on when present, unless it says otherwise', async (t) => {
  const bridge = await Bridge.create(t);
  const tables = async (text) => Object.keys((await check(bridge, text)).settings);
  assert.ok((await tables('')).includes('life'));
  assert.ok(!(await tables('')).includes('vtube_studio'));
  assert.ok((await tables('[vtube_studio]')).includes('vtube_studio'));
  assert.ok(!(await tables('[life]\nenabled = false')).includes('life'));
});

const SLIPS = [
  ['prot = 1', /control\.prot .*did you mean "port"\?/],
  ['seed = 1', /control\.seed .*belongs under \[life\]/],
  ['[lief]', /lief .*did you mean "life"\?/],
  ['[weather]', /weather .*there are \[control\], \[life\]/],
  ['[[life]]', /life must be a table/],
  ['port = 70000', /control\.port .*from 1 to 65535, not 70000/],
  ['port = nan', /control\.port must be a whole number/],
  ['port = 4,5', /port: .*decimals take a point/],
  ['port = "4,5"', /control\.port .*decimals take a point/],
  ['port =', /port: there is no value/],
  ['port: 4477', /name = value/],
  ['port\u00a0= 4477', /no-break/],
  ['host = ""', /control\.host: it is empty/],
  ['host = localhost', /host: .*in quotes/],
  ['host = “localhost”', /host: curly quotes/],
  ['host = "localhost”', /host: a quote is not closed/],
  ['enabled = True', /enabled: write true or false/],
  ['enabled = false', /control\.enabled cannot be false/],
  ['fâché = 1', /needs quotes/],
  ['грусть = 1', /needs quotes/],
  ['host = é', /in quotes/],
  ['```toml', /backticks/],
  ['[control]', /already set/],
  [String.raw`socket = "C:\Users\me\a.png"`, /socket: .*backslash.*single quotes/],
  [String.raw`socket = "C:\temp\new\face.png"`, /control\.socket .*backslash.*single quotes/],
  [String.raw`socket = "C:\temp\"`, /socket: .*backslash/],
  [String.raw`socket = "a\u0000b"`, /control\.socket .*backslash/],
  [Buffer.from('socket = "é"', 'latin1'), /not UTF-8.*Save as/],
];

test('a slip is refused with its file, line, key and remedy', async (t) => {
  const bridge = await Bridge.create(t);
  for (const [line, pattern] of SLIPS) {
    const parts = ['# mine\n[control]\n', line, '\n'].map((part) => Buffer.from(part));
    const { code, error } = await check(bridge, Buffer.concat(parts));
    assert.equal(code, 2, `${line}`);
    assert.equal(error.code, 'bad_settings');
    assert.ok(error.message.startsWith(`${nativePath(bridge.settingsPath)}:3: `), error.message);
    assert.match(error.message, pattern);
  }
});

test('check prints what it understood, and never a password', async (t) => {
  const bridge = await Bridge.create(t);
  for (const password of ['"hunter2"', 'hunter2', '"hunter2', '"x"hunter2"', '["hunter2"]']) {
    bridge.writeSettings(`[obs]\npassword = ${password}`);
    for (const args of [['check'], ['check', '--json']]) {
      const { code, stdout, stderr } = await bridge.command(args);
      assert.equal(code, password === '"hunter2"' ? 0 : 2);
      assert.doesNotMatch(stdout + stderr, /hunter2/);
    }
  }
  bridge.writeSettings('[life]\nseed = 7');
  const { stdout } = await bridge.command(['check']);
  assert.match(stdout, /is valid[^]*\[life\] is on\n {2}seed: 7[^]*Nothing shows the avatar/);
});

test('run refuses broken settings with status 2', async (t) => {
  const bridge = await Bridge.create(t, { settings: '[life]\nsead = 1' });
  const { code, stderr } = await bridge.command(['run']);
  assert.equal(code, 2);
  assert.match(stderr, /bridge\.toml:2: life\.sead/);
});
