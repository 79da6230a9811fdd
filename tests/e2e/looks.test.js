import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { Bridge, startBridge } from './support/bridge.js';
import { NO_LIFE, connected, hum, nextFrames, untilFace } from './support/vts/scene.js';
import { until } from './support/wait.js';

const WINTER = 'presets.winter = { "pose/smile" = 0.5, "pose/brows" = 0.5 }';
const LOOK = `
[look.base]
"pose/smile" = 0.25
[look.groups.outfit]
default = "casual"
priority = 10
presets.casual = {}
${WINTER}
[look.groups.eyes]
default = "open"
presets = { open = {}, "tight shut" = { "pose/eyes" = 0 } }
[look.groups.mood.presets]
Angry = { "pose/smile" = -1 }
smug = { "pose/smile" = 1 }
[[look.rules]]
name = "fuming"
when = "mood=angry and not state=sleeping or raid"
set = { "pose/brows" = -1 }
drive = ["hot"]
[[look.rules]]
when = "hot and eyes='tight shut'"
hide = ["pose/smile"]
[[look.rules]]
name = "shouting"
when = "loud"
`;

const values = async (bridge) => (await bridge.ok('look')).values;
const outfit = async (bridge) => (await bridge.ok('look')).presets.outfit;
const savedFiles = (folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => name.startsWith('selections-'))
    .map((name) => path.join(folder, name));

test('presets, moods, flags and rules come to one look', async (t) => {
  const bridge = await startBridge(t, { settings: LOOK });
  assert.deepEqual(await values(bridge), { 'pose/smile': 0.25 });
  await bridge.ok('show', { mood: 'smug' });
  assert.deepEqual(await values(bridge), { 'pose/smile': 1 });
  await bridge.ok('select', { presets: { outfit: 'winter', mood: 'angry' } });
  assert.deepEqual(await values(bridge), { 'pose/smile': 0.5, 'pose/brows': -1 });
  await bridge.ok('show', { state: 'sleeping' });
  assert.deepEqual(await values(bridge), { 'pose/smile': 0.5, 'pose/brows': 0.5 });
  await bridge.ok('select', { presets: { eyes: 'tight shut' } });
  await bridge.ok('flag', { name: 'raid', value: true });
  assert.deepEqual(await values(bridge), { 'pose/eyes': 0, 'pose/brows': -1 });

  const { groups, flags } = await bridge.ok('list');
  const presets = ['casual', 'winter'];
  assert.deepEqual(groups.outfit, { presets, default: 'casual', selected: 'winter', priority: 10 });
  assert.deepEqual(flags, { hot: true, raid: true });
  const events = () => bridge.client.events.filter(({ event }) => event === 'look');
  await until('the last event', () => events().at(-1)?.flags.raid);
  assert.deepEqual(
    events().map((event) => `${event.presets.outfit}, ${event.presets.eyes}, ${event.flags.hot}`),
    ['winter, open, true', 'winter, open, false', 'winter, tight shut, false', 'winter, tight shut, true'],
  );

  await hum(bridge, 30);
  await until('a loud passage', async () => (await bridge.ok('look')).rules.includes('shouting'));
  await bridge.ok('stop');
  assert.deepEqual((await bridge.ok('look')).rules, ['fuming']);
});

test('a select with one wrong name changes nothing', async (t) => {
  const bridge = await startBridge(t, { settings: LOOK });
  for (const [wrong, code, remedy] of [
    [{ eyes: 'Open' }, 'unknown_preset', /did you mean "open"/],
    [{ eye: 'open' }, 'unknown_group', /did you mean "eyes"/],
    [{ mood: 'smog' }, 'unknown_mood', /did you mean "smug"/],
    [{ eyes: 1 }, 'bad_field', /must be a string/],
  ]) {
    const presets = { outfit: 'winter', mood: 'happy', ...wrong };
    const { error } = await bridge.request('select', { presets });
    assert.equal(error.code, code);
    assert.match(error.message, remedy);
  }
  const { error } = await bridge.request('flag', { name: 'riad', value: true });
  assert.equal(error.code, 'unknown_flag');
  const { presets } = await bridge.ok('look');
  assert.deepEqual(presets, { eyes: 'open', mood: 'neutral', outfit: 'casual' });
  assert.deepEqual(savedFiles(bridge.stateFolder), []);
});

test("select takes a mood's alias, but no alias for another group's preset", async (t) => {
  const bridge = await startBridge(t, { settings: `[aliases]\nsalty = "angry"\ncold = "winter"\n${LOOK}` });
  const { error } = await bridge.request('select', { presets: { mood: 'salty', outfit: 'cold' } });
  assert.equal(error.code, 'unknown_preset');
  assert.equal((await bridge.ok('status')).mood, 'neutral');
  await bridge.ok('select', { presets: { mood: 'salty', outfit: 'winter' } });
  assert.deepEqual([(await bridge.ok('status')).mood, await outfit(bridge)], ['angry', 'winter']);
});

test('commands and links drive the look', async (t) => {
  const bridge = await startBridge(t, { settings: LOOK });
  assert.equal((await bridge.command(['select', 'outfit=winter', 'eyes=tight shut'])).code, 0);
  assert.equal((await bridge.command(['flag', 'raid', 'on'])).code, 0);
  assert.match((await bridge.command(['look'])).stdout, /outfit = winter.*fuming.*brows = -1/s);
  assert.match((await bridge.command(['list'])).stdout, /winter \(selected\).*raid \(on\)/s);
  assert.match((await bridge.command(['check'])).stdout, /casual \(default\).*flags: hot, raid/s);
  assert.equal((await bridge.command(['select', 'winter'])).code, 2);
  assert.equal((await bridge.command(['flag', 'raid', 'maybe'])).code, 2);
  const link = `${bridge.url}/api/select?presets={"outfit":"casual"}&token=${bridge.token}`;
  assert.equal((await fetch(link)).status, 200);
  assert.equal(await outfit(bridge), 'casual');
});

test('selections outlast a crash, and a spell without their preset', async (t) => {
  const bridge = await startBridge(t, { settings: LOOK });
  await bridge.ok('select', { presets: { outfit: 'winter', mood: 'happy' } });
  await bridge.stop('SIGKILL');

  bridge.writeSettings(LOOK.replace(WINTER, ''));
  await bridge.start();
  await bridge.untilLogged(/outfit=winter no longer exists/);
  const { presets, warnings } = await bridge.ok('look');
  assert.deepEqual(presets, { eyes: 'open', mood: 'neutral', outfit: 'casual' });
  assert.equal(warnings.length, 1);
  await bridge.ok('select', { presets: { eyes: 'tight shut' } });
  const saved = JSON.parse(fs.readFileSync(savedFiles(bridge.stateFolder)[0]));
  assert.equal(saved.version, 1);
  assert.deepEqual(saved.presets, { outfit: 'winter', eyes: 'tight shut' });

  bridge.writeSettings(LOOK);
  await until('the preset to return', async () => (await outfit(bridge)) === 'winter');
});

test('characters that share a state folder keep their own selections', async (t) => {
  const first = await startBridge(t, { settings: LOOK });
  const env = { XDG_STATE_HOME: first.env.XDG_STATE_HOME, APPDATA: first.env.APPDATA };
  const second = await startBridge(t, { settings: LOOK, env });
  await first.ok('select', { presets: { outfit: 'winter' } });
  await second.ok('select', { presets: { outfit: 'casual' } });
  await second.stop();
  await first.stop();
  await first.start(['run', '-c', 'state/../bridge.toml']);
  assert.equal(await outfit(first), 'winter');
});

test('a saved file that cannot be used is kept, and one that cannot be written is told', async (t) => {
  const bridge = await startBridge(t, { settings: LOOK });
  await bridge.ok('select', { presets: { outfit: 'winter' } });
  await bridge.stop();
  const [file] = savedFiles(bridge.stateFolder);
  fs.writeFileSync(file, '{"version":2}');
  await bridge.start();
  await bridge.untilLogged(/from a newer avatar-bridge/);
  await bridge.ok('select', { presets: { outfit: 'winter' } });
  assert.equal(fs.readFileSync(`${file}.old`, 'utf8'), '{"version":2}');

  fs.rmSync(file);
  fs.mkdirSync(file);
  const { warning } = await bridge.ok('select', { presets: { outfit: 'casual' } });
  assert.match(warning, /will not outlast a restart/);
  assert.equal(await outfit(bridge), 'casual');
});

test('a look extends other files, and follows them as they are saved', async (t) => {
  const own = `
[look]
extends = "shared/wardrobe.toml"
groups.outfit = { default = "winter", presets.beach = {} }
rules = [{ name = "fuming", enabled = false }]`;
  const bridge = await Bridge.create(t, { settings: own });
  bridge.write('shared/wardrobe.toml', LOOK);
  await bridge.start();
  await bridge.ok('show', { mood: 'angry' });
  assert.deepEqual(await values(bridge), { 'pose/smile': 0.5, 'pose/brows': 0.5 });
  assert.deepEqual((await bridge.ok('list')).groups.outfit.presets, ['casual', 'winter', 'beach']);

  bridge.write('shared/wardrobe.toml', `[look]\nextends = "../basics.toml"\n${LOOK}`);
  await bridge.untilLogged(/wardrobe\.toml:2: look\.extends names .*basics\.toml, which is not a/);
  bridge.write('basics.toml', '\nextends = "shared/../bridge.toml"');
  await bridge.untilLogged(
    /basics\.toml:2: extends makes a cycle.*bridge\.toml extends wardrobe\.toml, which extends basics/,
  );
  bridge.write('basics.toml', '[base]\n"hat/on" = true');
  await bridge.untilLogged(/basics\.toml:2: base\.hat\/on is not a binding/);
  assert.equal((await bridge.command(['check'])).code, 2);
  bridge.write('basics.toml', '[base]\n"pose/roll" = 0.1');
  await until('the mended file', async () => (await values(bridge))['pose/roll'] === 0.1);
});

test('a held signal reaches the model, and is let go', async (t) => {
  const { vts, bridge } = await connected(t, { settings: LOOK });
  await bridge.ok('select', { presets: { eyes: 'tight shut' } });
  const isShut = ({ outputs }) => outputs.ParamEyeLOpen < 0.05;
  await until('eyes shut for longer than a blink', () => {
    return vts.frames.length > 60 && vts.frames.slice(-60).every(isShut);
  });
  await bridge.ok('select', { presets: { eyes: 'open' } });
  await untilFace(vts, 'open eyes', (outputs) => outputs.ParamEyeLOpen > 0.7);
});

test('with life off, a held signal alone is taken from the webcam, and handed back', async (t) => {
  const look = '[[look.rules]]\nwhen = "worried"\nset = { "pose/brows" = -1 }\n';
  const { vts, bridge } = await connected(t, { settings: `${NO_LIFE}${look}` });
  await bridge.ok('flag', { name: 'worried', value: true });
  await untilFace(vts, 'low brows', (face) => face.ParamBrowLY < -0.8);
  for (const { values } of await nextFrames(vts, 8)) {
    assert.deepEqual(Object.keys(values).sort(), ['BrowLeftY', 'BrowRightY', 'Brows']);
  }
  await bridge.ok('flag', { name: 'worried', value: false });
  await until('the brows to be let go', () => !vts.puppet.owner('Brows'));
});
