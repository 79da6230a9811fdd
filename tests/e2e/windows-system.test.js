// What Windows does differently with streams, paths, files, clocks and sockets.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { BINARY, Bridge, freePort, startBridge } from './support/bridge.js';
import { Desktop, onlyOnWindows } from './support/desktop.js';
import { restlessClock } from './support/faults.js';
import { MockObs } from './support/mock-obs.js';
import { serve } from './support/upload.js';
import { connected, hum, nextFrames, prepare } from './support/vts/scene.js';
import { sleep, until } from './support/wait.js';
import { WINE, nativePath } from './support/wine.js';
import { ask, openWire, portOf } from './support/wire.js';

const RAW = { format: 's16le:8000:1', play: false };
const CAPTIONS = '[caption]\nbackend = "silent"\n';
const PNG = fs.readFileSync(new URL('../../adapters/vtube_studio/icon.png', import.meta.url));
/** wine turns an access list into a mode, in which the user stands for the group too. */
const accessOfOthers = (file) => fs.statSync(file).mode & 0o007;

async function checked(bridge, args = [], options = {}) {
  const { stdout } = await bridge.command(['check', '--json', ...args], options);
  return JSON.parse(stdout);
}

describe('streams', onlyOnWindows, () => {
  test('Ctrl+Z and CRLF in piped audio are samples like any other', async (t) => {
    const bridge = await startBridge(t);
    const input = Buffer.alloc(16000, '\r\n\r\n\r\n\x1a\x1a');
    const args = ['speak', '-', '--format', RAW.format, '--no-play', '--wait', '--json'];
    const { stdout } = await bridge.command(args, { input });
    assert.equal(JSON.parse(stdout).played_ms, 1000);
  });

  test("send takes PowerShell's byte order mark, and answers in bare ASCII lines", async (t) => {
    const bridge = await startBridge(t);
    const child = bridge.spawn(['send']);
    let raw = '';
    child.stdout.on('data', (text) => (raw += text));
    child.stdin.end('\ufeff{"id":"表情😀","type":"stop"}\r\n');
    assert.equal((await child.finished).code, 0);
    assert.match(raw, /^[ -~]+\n$/);
    assert.equal(JSON.parse(raw).id, '表情😀');
  });

  test('a socket, named by flag or by setting, gives way to the port', async (t) => {
    const bridge = await startBridge(t);
    await bridge.untilLogged(/socket, under \[control\], does nothing on Windows/);
    const { code, stderr } = await bridge.command(['status', '--socket', 'other.sock']);
    assert.equal(code, 0);
    assert.match(stderr, /--socket does nothing on Windows; name the bridge with --port/);
  });
});

describe('files', onlyOnWindows, () => {
  let desktop;
  before(async () => (desktop = await Desktop.start()));
  after(() => desktop.dispose());

  /** Makes the bridge's folder the share \\studio\NAME, which wine looks up in its own folder. */
  function share(bridge, name) {
    fs.mkdirSync(desktop.path('dosdevices/unc/studio'), { recursive: true });
    fs.symlinkSync(bridge.folder, desktop.path(`dosdevices/unc/studio/${name}`));
    return `\\\\studio\\${name}`;
  }

  test('OBS is given whole paths, however the settings spell them', async (t) => {
    const obs = await MockObs.start(t);
    const face = { inputKind: 'image_source', inputSettings: {} };
    obs.inputs.set('Face', face);
    const bridge = await Bridge.create(t);
    const whole = nativePath(bridge.write('立ち 絵/顔.png', PNG));
    const shared = `${share(bridge, 'art')}\\立ち 絵\\顔.png`;
    const spellings = ['立ち 絵\\顔.png', 'z:立ち 絵\\顔.png', whole.slice(2), '~\\立ち 絵\\顔.png'];
    for (const [written, given] of [...spellings.map((text) => [text, whole]), [shared, shared]]) {
      const pictures = `[pictures.moods.neutral]\nidle = '${written}'\n`;
      bridge.writeSettings(`${obs.settings}[png_obs]\nsource = "Face"\n${pictures}`);
      await bridge.start();
      assert.equal(await until(written, () => face.inputSettings.file), given);
      await bridge.stop();
      await until('OBS to be blank', () => !face.inputSettings.file);
    }
  });

  test('settings and state may be on a share, or past 260 characters', async (t) => {
    const bridge = await Bridge.create(t);
    const deep = `\\${'深い folder '.repeat(6)}x`.repeat(5);
    for (const start of [nativePath(bridge.path('own')), `${share(bridge, 'deep')}\\shared`]) {
      const flags = ['-c', `${start}${deep}\\bridge.toml`, '--state-dir', `${start}${deep}\\state`];
      assert.equal((await bridge.command(['init', ...flags])).code, 0);
      const folder = bridge.path(start.split('\\').at(-1) + deep.replaceAll('\\', '/'));
      const settings = path.join(folder, 'bridge.toml');
      fs.writeFileSync(settings, '');
      await bridge.start(['run', ...flags, '--port', `${bridge.port}`]);
      assert.ok(fs.existsSync(path.join(folder, 'state/control-token')));
      fs.writeFileSync(settings, CAPTIONS);
      await bridge.untilLink('caption');
      await bridge.stop();
    }
  });

  test('a path in a message may name no device and no share', async (t) => {
    const bridge = await startBridge(t);
    const local = nativePath(bridge.write('a.raw', Buffer.alloc(1600)));
    await bridge.ok('speak', { path: `\\\\?\\${local}`, ...RAW });
    for (const device of ['CON', 'nul', 'CONIN$', 'art\\NUL.wav', '\\\\.\\NUL']) {
      const { error } = await bridge.request('speak', { path: device, ...RAW });
      assert.match(error.message, /is a device or a pipe/, device);
    }
    share(bridge, 'voice');
    for (const start of ['\\\\', '\\/', '\\\\?\\UNC\\', '\\\\.\\unc\\']) {
      const fields = { path: `${start}studio\\voice\\a.raw`, ...RAW };
      assert.match((await bridge.request('speak', fields)).error.message, /on the network/, start);
    }
  });

  test('tokens differ, and they and the settings are private in a public folder', async (t) => {
    const bridge = await Bridge.create(t);
    fs.chmodSync(bridge.folder, 0o755);
    const tokens = [];
    for (const name of ['one', 'two']) {
      fs.mkdirSync(bridge.path(name), 0o755);
      await bridge.start(['run', '--state-dir', name]);
      await bridge.stop();
      for (const file of ['control-token', 'deck-token'].map((f) => bridge.path(`${name}/${f}`))) {
        assert.equal(accessOfOthers(file), 0, file);
        tokens.push(fs.readFileSync(file, 'utf8'));
      }
    }
    assert.equal(new Set(tokens).size, 4);
    await bridge.command(['init', '-c', 'one\\new.toml']);
    assert.equal(accessOfOthers(bridge.path('one/new.toml')), 0);
  });

  test('a file that another program holds is waited for, and then named as held', async (t) => {
    const bridge = await Bridge.create(t);
    const token = bridge.write('state/avatar-bridge/control-token', '');
    let release = await desktop.begin(t, 'hold', nativePath(token));
    const started = bridge.start();
    const hasDraft = () => fs.readdirSync(bridge.stateFolder).some((name) => name.includes('.bridge-draft-'));
    await until('the new token to wait beside the old', hasDraft);
    await release();
    await started;
    assert.notEqual(bridge.token, '');

    release = await desktop.begin(t, 'hold', nativePath(bridge.settingsPath));
    assert.match((await checked(bridge)).error.message, /another program is holding it/);
    await release();
  });

  test('a file that is being played may still be saved over and deleted', async (t) => {
    const bridge = await startBridge(t);
    const file = bridge.write('long.raw', Buffer.alloc(16000 * 600));
    const { utterance_id } = await bridge.ok('speak', { path: file, ...RAW });
    await bridge.client.untilEvent({ utterance_id, phase: 'started' });
    await desktop.act('save', nativePath(file));
  });

  test('settings are seen in a folder that comes later, and their neighbours are ignored', async (t) => {
    const bridge = await Bridge.create(t);
    fs.rmSync(bridge.settingsPath);
    await bridge.start(['run', '--state-dir', 'elsewhere', '--port', `${bridge.port}`]);
    await bridge.untilLogged(/listening on/);
    bridge.write('state/avatar-bridge/bridge.toml', '[life]\nenabled = perhaps\n');
    await bridge.untilLogged(/bridge.toml:2/);
    await sleep(300);
    const { log } = bridge;
    bridge.write('state/avatar-bridge/notes.txt', 'hello');
    await sleep(500);
    assert.equal(bridge.log, log);
  });

  test('nothing wakes to look at the settings', async (t) => {
    const bridge = await Bridge.create(t);
    // The folder above the settings is watched too, and the system's temporary one is busy.
    const settings = bridge.write('quiet/bridge.toml', '');
    await bridge.start(['run', '-c', settings, '--port', `${bridge.port}`]);
    const tasks = `/proc/${bridge.process.pid}/task`;
    const statuses = () => fs.readdirSync(tasks).map((id) => fs.readFileSync(`${tasks}/${id}/status`));
    const wakes = () => `${`${statuses()}`.match(/^voluntary_ctxt_switches.*/gm)}`;
    const staysAsleep = async () => {
      const earlier = wakes();
      await sleep(3000);
      return wakes() === earlier;
    };
    await until('three seconds in which no thread wakes', staysAsleep, { timeout: 30000 });
  });

  test('the program carries its icon, version and manifest', async (t) => {
    const bytes = fs.readFileSync(BINARY);
    const { stdout } = await (await Bridge.create(t)).command(['--version']);
    const [version] = stdout.match(/\d+\.\d+\.\d+/);
    assert.ok(bytes.includes(Buffer.from(`ProductVersion\0${version}\0`, 'utf16le')));
    const read = (name) => fs.readFileSync(new URL(`../../packaging/windows/${name}`, import.meta.url));
    assert.ok(bytes.includes(read('icon.ico').subarray(-1000)));
    assert.ok(bytes.includes(read('manifest.xml')));
  });
});

describe('the network, the clock and the locale', onlyOnWindows, () => {
  test('a refused connection is reported', async (t) => {
    const bridge = await startBridge(t, { settings: `[vtube_studio]\nport = ${await freePort()}\n` });
    await bridge.untilLogged(/vtube_studio: .*(refused|not running|nothing)/i);
    const { stderr } = await bridge.command(['status', '--port', `${await freePort()}`]);
    assert.match(stderr, /no bridge is running/);
  });

  test('a peer that never reads holds up no other writes', async (t) => {
    const { vts, bridge } = await connected(t);
    const { socket } = await openWire(t, portOf(bridge));
    socket.pause();
    await new Promise((resolve) => socket.write('{"id":1,"type":"list"}\n'.repeat(20000), resolve));
    await nextFrames(vts, 60);
    await bridge.ok('status');
  });

  test('an unknown Upgrade type is refused, and harms nothing', async (t) => {
    const bridge = await startBridge(t);
    for (let round = 0; round < 20; round++) {
      const headers = { connection: 'Upgrade', upgrade: 'x'.repeat(1 + round * 100) };
      const { reply } = await ask(portOf(bridge), 'GET /api', { headers });
      assert.equal(reply.error.code, 'needs_websocket');
    }
    await bridge.ok('status');
  });

  test('a proxy variable catches no loopback traffic', async (t) => {
    const proxy = await serve(t, (request, response) => response.writeHead(502).end());
    const voice = await serve(t, (request, response) => response.end(Buffer.alloc(1600)));
    const { bridge } = await prepare(t);
    Object.assign(bridge.env, { http_proxy: proxy.url, ALL_PROXY: proxy.url });
    await bridge.start();
    await bridge.untilLink('vtube_studio');
    const args = ['speak', voice.url, '--format', RAW.format, '--no-play', '--wait'];
    assert.match((await bridge.command(args)).stdout, /finished/);
    assert.deepEqual([voice.requests.length, proxy.requests.length], [1, 0]);
  });

  for (const [direction, step] of Object.entries({ back: -60, forward: 60 })) {
    test(`frames and lines keep their pace while the wall clock jumps ${direction}`, async (t) => {
      const { vts, bridge } = await prepare(t);
      restlessClock(bridge, step);
      await bridge.start();
      await bridge.untilLink('vtube_studio');
      const asked = performance.now();
      const { utterance_id } = await hum(bridge, 2);
      await nextFrames(vts, 30);
      const { time } = await bridge.client.untilEvent({ utterance_id, phase: 'finished' });
      assert.ok(time - asked > 1900, `the line took ${time - asked} ms`);
      await bridge.ok('reload');
      const minutes = () => new Set(bridge.log.match(/^\d\d:\d\d/gm));
      await until("the log to show that the program's clock did jump", () => minutes().size > 2);
    });
  }

  test('decimals are read and written with a point in Germany', async (t) => {
    const bridge = await Bridge.create(t, { settings: '[microphone]\nthreshold_db = -41.5\n' });
    const locales = bridge.path('locales');
    fs.mkdirSync(locales);
    execFileSync('localedef', ['-i', 'de_DE', '-f', 'UTF-8', `${locales}/de_DE.UTF-8`]);
    Object.assign(bridge.env, { LOCPATH: locales, LC_ALL: 'de_DE.UTF-8' });
    const answer = execFileSync(WINE, ['cmd', '/c', 'help', 'cls'], { env: bridge.env, encoding: 'latin1' });
    assert.match(answer, /Bildschirm/, 'wine speaks German');
    assert.match(JSON.stringify(await checked(bridge)), /"threshold_db":-41\.5\b/);
    await bridge.start();
    const { utterance_id } = await bridge.ok('mouth', { envelope: [1, 1, 1], fps: 1.5 });
    assert.equal((await bridge.client.untilEvent({ utterance_id, phase: 'finished' })).played_ms, 2000);
    const { stdout } = await bridge.command(['lipsync', path.join(import.meta.dirname, '../../bridge/cli/demo/hello.opus')]);
    assert.match(stdout, /^t,open,a,i,u,e,o\n(\d+\.\d+(,\d\.\d+){6}\n)+$/);
  });
});
