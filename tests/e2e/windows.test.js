// The Windows program as a person meets it: in console windows on a desktop.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { after, before, describe, test } from 'node:test';
import { BINARY, Bridge, startBridge } from './support/bridge.js';
import { Desktop, onlyOnWindows } from './support/desktop.js';
import { MockObs } from './support/mock-obs.js';
import { hum, nextFrames, prepare, untilFace } from './support/vts/scene.js';
import { sleep, until } from './support/wait.js';
import { nativePath } from './support/wine.js';

const RUNNING = /avatar-bridge is running/;
const FAILED = /could not start/;
const panelUrl = (bridge) => `${bridge.url}/#token=${bridge.token}`;

/** Puts a copy of the program in the bridge's folder. */
function install(bridge) {
  return bridge.write('avatar-bridge.exe', fs.readFileSync(BINARY));
}

describe('on a desktop', onlyOnWindows, () => {
  let desktop;
  before(async () => (desktop = await Desktop.start()));
  after(() => desktop.dispose());

  async function startByDoubleClick(t, bridge, options) {
    const window = await desktop.doubleClick(t, bridge, options);
    await desktop.untilTitled(RUNNING);
    // The title may have been that of an earlier window, which outlives its program for a moment.
    bridge.client = await until('the bridge to listen', () => bridge.connect().catch(() => null));
    await bridge.ok('status');
    return window;
  }

  async function openShell(t, bridge) {
    install(bridge);
    const shell = await desktop.open(t, bridge, 'cmd');
    await desktop.untilTitled(/./);
    await shell.untilShown(/>/);
    return shell;
  }

  test('a double click starts the bridge and opens the panel, and a second only opens it', async (t) => {
    const bridge = await Bridge.create(t);
    const window = await startByDoubleClick(t, bridge);
    await until('the panel', () => desktop.timesBrowsed(panelUrl(bridge)) === 1);
    const text = await window.untilShown(/To quit, close this window[^]*Opening http/);
    assert.ok(!text.includes(bridge.token), 'the window may be on stream');
    assert.match(text, /`& 'Z:\\.*avatar-bridge\.exe' panel --no-browser`/);

    bridge.write('bridge.toml', `[control]\nport = ${bridge.port}\n[life]\nenabled = perhaps\n`);
    assert.equal(await (await desktop.doubleClick(t, bridge)).untilClosed(), 0);
    await until('the panel again', () => desktop.timesBrowsed(panelUrl(bridge)) === 2);
    await bridge.ok('status');
  });

  test('a shortcut finds the settings beside the program, unless its own folder has some', async (t) => {
    const bridge = await Bridge.create(t);
    const other = await Bridge.create(t);
    const program = install(bridge);
    fs.mkdirSync(bridge.path('empty'));
    for (const [found, cwd] of [[bridge, bridge.path('empty')], [other, other.folder]]) {
      const window = await startByDoubleClick(t, found, { program, cwd });
      assert.equal((await found.ok('status')).settings.path, nativePath(found.settingsPath));
      await window.act('ctrl-break');
      assert.equal(await window.untilClosed(), 0);
    }
  });

  async function assertExplains(t, bridge, pattern, status) {
    const window = await desktop.doubleClick(t, bridge);
    await desktop.untilTitled(FAILED);
    assert.match(await window.untilShown(/Press a key/), pattern);
    await sleep(500);
    assert.equal(window.child.exitCode, null);
    await window.act('type', ' ');
    assert.equal(await window.untilClosed(), status);
  }

  test('broken settings keep the window open, with the remedy', async (t) => {
    const settings = '[pictures.moods.happy]\nidle = "C:\\temp\\new\\face.png"\n';
    await assertExplains(t, await Bridge.create(t, { settings }), /toml:2: .*single quotes/, 2);
  });

  test('so does a silent program on the port', async (t) => {
    const bridge = await Bridge.create(t);
    const squatter = net.createServer((socket) => socket.resume().on('error', () => {}));
    await once(squatter.listen(bridge.port, '127.0.0.1'), 'listening');
    t.after(() => squatter.close());
    await assertExplains(t, bridge, /If another program has the port/, 1);
  });

  const ENDINGS = {
    'Ctrl+C': (window) => window.act('type', '\x03'),
    'Ctrl+Break': (window) => window.act('ctrl-break'),
    'closing the window': (window) => window.act('close'),
    'logging off': (window) => window.act('log-off'),
  };
  for (const [name, end] of Object.entries(ENDINGS)) {
    test(`${name} shuts the mouth, and blanks the picture and the caption`, async (t) => {
      const obs = await MockObs.start(t);
      const face = { inputKind: 'image_source', inputSettings: {} };
      const words = { inputKind: 'text_gdiplus_v2', inputSettings: {} };
      obs.inputs.set('Face', face).set('Words', words);
      const tables = '[png_obs]\nsource = "Face"\n[caption]\nbackend = "obs"\nsource = "Words"\n';
      const { vts, bridge } = await prepare(t, { settings: obs.settings + tables });
      const window = await startByDoubleClick(t, bridge);
      await bridge.untilLink('vtube_studio');
      await hum(bridge, 60);
      await untilFace(vts, 'an open mouth', (outputs) => outputs.ParamMouthOpenY > 0.9);
      await until('the picture', () => face.inputSettings.file);
      // Last, as a caption goes by itself.
      await bridge.ok('caption', { text: 'こんにちは' });
      await until('OBS to show both', () => face.inputSettings.file && words.inputSettings.text);
      assert.match(face.inputSettings.file, /^Z:\\.* 配信 .*\.webp$/);

      await end(window);
      const status = await window.untilClosed();
      // In the other cases, it is killed as soon as it lets go of the event.
      if (name.startsWith('Ctrl')) assert.equal(status, 0);
      await until('OBS to be blank', () => !face.inputSettings.file && !words.inputSettings.text);
      await until('a shut mouth', () => vts.requests.at(-1).data.parameterValues[0].value === 0);
    });
  }

  test('a paused console never stops the avatar, however much is logged', { timeout: 240000 }, async (t) => {
    const { vts, bridge } = await prepare(t);
    const window = await startByDoubleClick(t, bridge);
    await bridge.untilLink('vtube_studio');
    const resume = await desktop.begin(t, 'pause', window.id);
    bridge.writeSettings(`"${'ほ'.repeat(200)}" = 1\n`);
    for (let round = 0; round < 2500; round++) await bridge.request('reload');
    await hum(bridge, 60);
    await untilFace(vts, 'an open mouth', (outputs) => outputs.ParamMouthOpenY > 0.9);
    await nextFrames(vts, 30);
    await resume();
    // Nothing more is logged, as it would scroll the notice away.
    const tellsOfLoss = async () => /lines were left out/.test((await window.read()).text);
    await until('the loss to be told', tellsOfLoss, { timeout: 120000 });
  });

  test('in a terminal, no arguments print the help, and hints are spelled to be typed', async (t) => {
    const shell = await openShell(t, await Bridge.create(t));
    const { state } = await shell.read();
    await shell.enter('.\\avatar-bridge');
    await shell.untilShown(/Options of every command[^]*>/);
    await shell.enter('.\\avatar-bridge status');
    await shell.untilShown(/start one with `\.\\avatar-bridge run`[^]*>/);
    assert.equal((await shell.read()).state, state);
  });

  test('Japanese that is typed reaches send, and its reply is shown', async (t) => {
    const bridge = await startBridge(t);
    const shell = await openShell(t, bridge);
    await shell.enter('.\\avatar-bridge send');
    await shell.enter('{"type":"show","mood":"ほげ"}');
    await shell.untilShown(/unknown_mood.*ほげ/);
    await shell.enter('\x1a');
    await shell.untilShown(/unknown_mood[^]*>/);
  });
});
