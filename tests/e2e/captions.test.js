import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { Bridge, startBridge } from './support/bridge.js';
import { hold, Obs, pictureBridge, PLACED } from './support/obs.js';
import { until } from './support/wait.js';

const SILENT = '[caption]\nbackend = "silent"\n';
/** A line that is typed for a minute. */
const LONG_LINE = { envelope: hold(0.5), text: 'on and '.repeat(200) };

const rows = async (bridge) => (await bridge.ok('status')).adapters.caption.rows?.join('\n');
const untilRows = (bridge, wanted) =>
  until(`the rows ${JSON.stringify(wanted)}`, async () => (await rows(bridge)) === wanted);

describe('the silent backend', { concurrency: true }, () => {
  test('types a caption, pages it, and clears it', async (t) => {
    const bridge = await startBridge(t, { settings: `${SILENT}line_width = 10\nlines = 2\n` });
    await bridge.untilLink('caption');
    await bridge.ok('caption', { text: 'Cafe\u0301 🇯🇵 <b> こんにちは。元気？' });
    await untilRows(bridge, 'Café 🇯🇵\n<b> こんに');
    await untilRows(bridge, 'ちは。元\n気？');
    await untilRows(bridge, '');
  });

  test('follows a line, without its tags, and is cut short', async (t) => {
    const bridge = await startBridge(t, { settings: SILENT });
    await bridge.ok('mouth', { envelope: hold(0.5, 1), text: '<mood:happy>Good morning!' });
    await untilRows(bridge, 'Good morning!');
    const cuts = [['stop'], ['caption', { text: '' }], ['mouth', { envelope: hold(0.5) }]];
    for (const [type, fields] of cuts) {
      await bridge.ok('mouth', LONG_LINE);
      await until('typing', async () => (await rows(bridge)).startsWith('on a'));
      await bridge.ok(type, fields);
      await untilRows(bridge, '');
    }
  });

  test('shows each piece’s text when a bot reports that it is heard', async (t) => {
    const bridge = await startBridge(t, { settings: SILENT });
    await bridge.untilLink('caption');
    const send = (type, fields) => bridge.ok(type, { utterance_id: 'a', ...fields });
    // A letter takes minutes, so only a report can bring on the next word.
    for (const text of ['one ', 'two ', 'six']) {
      await send('segment', { envelope: Array(500).fill(0.5), fps: 1, text });
    }
    assert.ok(!(await rows(bridge)));
    await send('playback', { state: 'playing', played_ms: 510000 });
    await untilRows(bridge, 'one');
    await send('playback', { state: 'playing', played_ms: 1010000 });
    await untilRows(bridge, 'one two');
    await send('playback', { state: 'stopped' });
    await untilRows(bridge, '');
  });

  test('takes the command and a new width, and explains what it refuses', async (t) => {
    const bridge = await startBridge(t, { settings: SILENT });
    bridge.writeSettings(`${SILENT}line_width = 5\n`);
    assert.deepEqual((await bridge.ok('reload')).restarted, []);
    const command = bridge.command(['caption', 'one two']);
    await untilRows(bridge, 'one\ntwo');
    assert.equal((await command).code, 0);
    assert.equal((await bridge.request('caption')).error.code, 'bad_field');
    const { error } = await bridge.request('caption', { text: 'a'.repeat(65537) });
    assert.equal(error.code, 'too_large');
    assert.match((await bridge.request('obs_setup')).error.message, /backend = "obs"/);
  });
});

describe('the obs backend', () => {
  let obs;
  before(async () => {
    obs = await Obs.create();
    await obs.start();
  });
  after(() => obs.dispose());

  const PICTURES = { 'idle.png': 'red' };
  const table = (source) => `[caption]\nsource = "${source}"\nline_width = 20\nlines = 2\n`;
  const settings = async (inputName) =>
    (await obs.call('GetInputSettings', { inputName })).inputSettings;
  const untilText = (source, text) =>
    until(`OBS to have "${text}"`, async () => (await settings(source)).text === text);
  const untilDrawn = (scene, isWanted) =>
    until('the scene to be drawn', async () => {
      const box = await obs.drawnBox(scene);
      return isWanted(box) && box;
    });
  const addText = (sceneName, inputName, inputSettings) =>
    obs.call('CreateInput', {
      sceneName,
      inputName,
      inputSettings,
      inputKind: 'text_ft2_source_v2',
    });

  test('setup says what to do in an OBS that has no Browser source for the stage', async (t) => {
    const scene = await obs.goLive();
    const bridge = await startBridge(t, { settings: `${obs.settings}[stage]\n` });
    await bridge.untilLink('stage_obs');
    const { error } = await bridge.request('obs_setup');
    assert.equal(error.code, 'obs_no_browser');
    assert.match(error.message, /obsproject\.com.*\[png_obs\]/);
    assert.deepEqual(await obs.items(scene), []);
  });

  test('setup makes a source that shows a whole page, and exit blanks it', async (t) => {
    const [scene, source] = [await obs.goLive(), obs.freshName('Caption')];
    const bridge = await startBridge(t, { settings: obs.settings + table(source) });
    assert.match((await bridge.untilLink('caption', 'failed')).detail, /obs setup/);
    assert.match((await bridge.ok('obs_setup')).done[0], /^Added "Caption \d+" at the bottom left/);
    await bridge.untilLink('caption');

    // The spaces take up most of a minute, for which the full page stays.
    const page = 'The quick brown fox\njumps over lazy dogs';
    await bridge.ok('mouth', { envelope: hold(0.5), text: `${page}${' '.repeat(3000)}end` });
    await untilText(source, page);
    const box = await untilDrawn(scene, ({ top, bottom }) => bottom - top > 18);
    assert.ok(box.left > 0 && box.right < 170 && box.top > 120 && box.bottom < 180, box);
    await untilRows(bridge, page);

    await bridge.stop();
    await untilDrawn(scene, ({ right }) => right === 0);
    assert.match((await bridge.command(['obs', 'setup'])).stdout, /already in the scene/);
    assert.equal((await obs.items(scene)).length, 1);
  });

  test("a source of the user's own keeps its styling, and may come and go", async (t) => {
    const [scene, source] = [await obs.goLive(), obs.freshName('Mine')];
    const style = { font: { face: 'DejaVu Serif', size: 30 }, color1: 0xff0000ff };
    await addText(scene, source, { ...style, text: 'left by a crash' });
    const bridge = await startBridge(t, { settings: obs.settings + table(source) });
    await untilText(source, '');
    const text = '「こんにちは」👩‍👩‍👧';
    await bridge.ok('caption', { text });
    await untilText(source, text);

    const other = await obs.goLive();
    await bridge.ok('obs_setup');
    assert.equal((await obs.items(other))[0].sourceName, source);
    await bridge.ok('mouth', LONG_LINE);
    await obs.call('SetInputName', { inputName: source, newInputName: `${source} renamed` });
    await bridge.untilLink('caption', 'failed');
    await obs.call('SetInputName', { inputName: `${source} renamed`, newInputName: source });
    await bridge.untilLink('caption');
    await bridge.stop();
    await untilText(source, '');
    assert.deepEqual(await settings(source), { ...style, text: '' });
  });

  test('one setup places both the avatar and the caption', async (t) => {
    const [scene, source] = [await obs.goLive(), obs.freshName('Caption')];
    const bridge = await pictureBridge(t, obs, PICTURES, { extra: table(source) });
    const { code, stdout, stderr } = await bridge.command(['obs', 'setup']);
    assert.equal(code, 0, stderr);
    assert.match(stdout, /^Added "Avatar.*\nAdded "Caption.*\n$/);
    const names = (await obs.items(scene)).map((item) => item.sourceName);
    assert.deepEqual(names.sort(), [bridge.scene, source]);
  });

  test('a caption that cannot be set up, or needs no setup, does not hide the avatar', async (t) => {
    const scene = await obs.goLive();
    const bridge = await pictureBridge(t, obs, PICTURES, { extra: table(scene) });
    await bridge.start();
    const { error, done } = await bridge.request('obs_setup');
    assert.equal(error.code, 'obs_wrong_kind');
    assert.match(error.message, /not a Text source.*The rest was done: Added "Avatar/);
    assert.equal(done.length, 1);
    await obs.untilColour(scene, 'red', PLACED);

    bridge.writeSettings(bridge.settings.replace('[caption]\n', SILENT));
    await bridge.ok('reload');
    assert.match((await bridge.ok('obs_setup')).done.join('\n'), /^"Avatar.*already.*$/);
  });

  test('a source that reads a file is explained, and left alone', async (t) => {
    const source = obs.freshName('File');
    await addText(await obs.goLive(), source, { from_file: true, text: 'kept' });
    const bridge = await Bridge.create(t, { settings: obs.settings + table(source) });
    assert.match((await bridge.command(['obs', 'setup'])).stderr, /reads its text from a file/);
    assert.equal((await settings(source)).text, 'kept');
  });
});
