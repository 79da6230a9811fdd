// Settings change under a running bridge. A mood that they name shows which ones are in force.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import test from 'node:test';
import { WebSocketServer } from 'ws';
import { Bridge, startBridge } from './support/bridge.js';
import { Simulator } from './support/vts/simulator.js';
import { sleep, until } from './support/wait.js';
import { notOnWindows } from './support/wine.js';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
);

/** An app that takes connections and says nothing. */
async function startApp(t) {
  const app = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(app, 'listening');
  t.after(() => {
    for (const client of app.clients) client.terminate();
    app.close();
  });
  return app;
}

async function prepare(t) {
  const bridge = await Bridge.create(t);
  const app = await startApp(t);
  const naming = (mood, { port } = app.address()) =>
    `[control]\nport = ${bridge.port}\nsocket = "bridge.sock"\n` +
    `[vtube_studio]\nport = ${port}\nexpressions = { ${mood} = "a.exp3.json" }\n`;
  const moods = async () => (await bridge.ok('list')).moods;
  const untilMood = (mood) => until(`the mood ${mood}`, async () => (await moods()).includes(mood));
  bridge.writeSettings(naming('first'));
  return { bridge, app, naming, moods, untilMood };
}

test('a save applies, in place, by renaming, or after a deletion', async (t) => {
  const { bridge, naming, moods, untilMood } = await prepare(t);
  await bridge.start();
  bridge.writeSettings(naming('written'));
  await untilMood('written');
  for (const mood of ['renamed', 'again']) {
    fs.renameSync(bridge.write('draft', naming(mood)), bridge.settingsPath);
    await untilMood(mood);
  }
  fs.rmSync(bridge.settingsPath);
  bridge.writeSettings(naming('anew'));
  await untilMood('anew');
  assert.ok(!(await moods()).includes('first'));
});

test('a reload in the middle of a save waits for the rest of it', async (t) => {
  const { bridge, naming, moods } = await prepare(t);
  await bridge.start();
  // The bridge waits for half a second, so a save that this machine held up for longer proves nothing.
  const reply = await until('a save that is not held up', async () => {
    const began = performance.now();
    fs.truncateSync(bridge.settingsPath);
    const reloaded = bridge.ok('reload');
    await sleep(100);
    fs.appendFileSync(bridge.settingsPath, naming('second'));
    const isInTime = performance.now() - began < 450;
    return reloaded.then((answer) => isInTime && answer);
  });
  assert.equal(reply.warning, undefined, 'an empty file changes [control]');
  assert.ok((await moods()).includes('second'));

  fs.truncateSync(bridge.settingsPath);
  await bridge.ok('reload');
  assert.ok(!(await moods()).includes('second'));
});

test('a save applies when the file is a link to another folder', async (t) => {
  const { bridge, naming, untilMood } = await prepare(t);
  fs.rmSync(bridge.settingsPath);
  fs.symlinkSync(bridge.write('dotfiles/real.toml', naming('first')), bridge.settingsPath);
  await bridge.start();
  bridge.write('dotfiles/real.toml', naming('linked'));
  await untilMood('linked');
});

test('a save applies when the whole folder is replaced', async (t) => {
  const { bridge, naming, untilMood } = await prepare(t);
  await bridge.start(['run', '-c', bridge.write('own/b.toml', naming('first'))]);
  fs.renameSync(bridge.path('own'), bridge.path('old'));
  for (const mood of ['restored', 'edited']) {
    bridge.write('own/b.toml', naming(mood));
    await untilMood(mood);
  }
});

test('SIGHUP and reload each apply a change that no save announced', notOnWindows('it has no SIGHUP'), async (t) => {
  const { bridge, naming, moods, untilMood } = await prepare(t);
  // Writing through a hard link in another folder is a change that the watcher cannot see.
  fs.mkdirSync(bridge.path('aside'));
  fs.linkSync(bridge.settingsPath, bridge.path('aside/same.toml'));
  await bridge.start();

  bridge.write('aside/same.toml', naming('signalled'));
  bridge.process.kill('SIGHUP');
  await untilMood('signalled');

  bridge.write('aside/same.toml', naming('asked'));
  assert.equal((await bridge.command(['reload'])).code, 0);
  assert.ok((await moods()).includes('asked'));
});

test('a broken file leaves the last good settings, and commands still get through', async (t) => {
  const { bridge, naming, moods, untilMood } = await prepare(t);
  await bridge.start();
  await bridge.ok('show', { mood: 'first' });
  bridge.writeSettings(`${naming('second')}fps = 59,9\n`);
  await bridge.untilLogged(/bridge\.toml:7: fps: .*comma/);

  const reload = await bridge.command(['reload']);
  assert.equal(reload.code, 2);
  assert.match(reload.stderr, /bridge\.toml:7/);
  assert.match((await bridge.command(['status'])).stdout, /mood +first[^]*not applied: .*:7/);
  assert.ok(!(await moods()).includes('second'));

  bridge.writeSettings(naming('mended'));
  await untilMood('mended');
  await until('the error to clear', async () => !(await bridge.ok('status')).settings.error);
});

test('an adapter moves to a new port, and stops when it is turned off', async (t) => {
  const { bridge, app, naming } = await prepare(t);
  const other = await startApp(t);
  await bridge.start();
  await until('a connection', () => app.clients.size === 1);

  bridge.writeSettings(naming('first', other.address()));
  await until('the move', () => app.clients.size === 0 && other.clients.size === 1);

  bridge.writeSettings(`${naming('first', other.address())}enabled = false\n`);
  await until('the adapter to go', async () => !(await bridge.ok('status')).adapters.vtube_studio);
  await until('its connection to close', () => other.clients.size === 0);
});

test('new pictures do not drop the VTube Studio session', async (t) => {
  const obs = await startApp(t);
  const vts = await new Simulator().start();
  t.after(() => vts.quit());
  const settings = `[vtube_studio]\nport = ${vts.port}\n[obs]\nport = ${obs.address().port}\n`;
  const bridge = await startBridge(t, { settings });
  await bridge.untilLink('vtube_studio');

  for (const mood of ['neutral', 'smug']) bridge.write(`art/${mood}.png`, PNG);
  bridge.writeSettings(`${settings}[png_obs]\n[pictures]\nfolder = "art"\n`);
  await until('the pictures to start', () => obs.clients.size === 1);
  await until('their mood', async () => (await bridge.request('show', { mood: 'smug' })).ok);
  const sent = vts.frames.length;
  await until('more frames', () => vts.frames.length > sent + 10);
  assert.equal(vts.connections, 1);
});

test('reload says that a file which init wrote since the start is not the one in use', async (t) => {
  const bridge = await Bridge.create(t);
  const addresses = ['--port', String(bridge.port), '--socket', bridge.socket];
  bridge.write(`${bridge.configFolder}/bridge.toml`, '');
  fs.rmSync(bridge.settingsPath);
  await bridge.start(['run', ...addresses]);
  assert.equal((await bridge.ok('reload')).warning, undefined);
  assert.equal((await bridge.command(['init'])).code, 0);
  const { stdout } = await bridge.command(['reload', ...addresses]);
  assert.match(stdout, /bridge\.toml is not in use.*start the bridge again/);
});
