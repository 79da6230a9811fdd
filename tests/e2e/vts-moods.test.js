import assert from 'node:assert/strict';
import test from 'node:test';
import { MODELS } from './support/vts/models.js';
import {
  FURIOUS,
  GLASSES,
  SMILE,
  connected,
  hum,
  nextFrames,
  prepare,
  refused,
  settingsFor,
  untilExpressions,
} from './support/vts/scene.js';
import { until } from './support/wait.js';

const settings = `
expressions = { angry = "${FURIOUS}", Happy = "Smile", "かなしい" = "泣き顔.exp3.json" }
hotkeys = { happy = "wave" }`;

const fired = (vts) => vts.hotkeys.map(({ name }) => name);

test('one mood expression is on at a time, beside those of the user', async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  vts.puppet.expressions.add(GLASSES);
  await bridge.ok('vts_model');
  await bridge.ok('show', { mood: 'angry' });
  await untilExpressions(vts, FURIOUS, GLASSES);
  for (let i = 0; i < 60; i++) await bridge.ok('show', { mood: i % 2 ? 'angry' : 'happy' });
  await bridge.ok('show', { mood: 'かなしい' });
  await untilExpressions(vts, GLASSES, '泣き顔.exp3.json');
  await bridge.ok('show', { mood: 'neutral' });
  await untilExpressions(vts, GLASSES);
  await bridge.ok('show', { mood: 'happy' });
  await untilExpressions(vts, GLASSES, SMILE);
  // The bridge has little patience at exit, so none of it should go on replies that it is still owed.
  await bridge.ok('vts_model');
  await bridge.stop();
  await untilExpressions(vts, GLASSES);
  assert.ok(vts.expressionChanges.every(({ on }) => on.length <= 2));
});

test("a mood's expression that a hotkey turned on goes off with the next mood", async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  await bridge.ok('vts_model');
  vts.puppet.expressions.add(FURIOUS).add(GLASSES);
  await bridge.ok('show', { mood: 'happy' });
  await untilExpressions(vts, GLASSES, SMILE);
});

test("a mood's hotkey that toggles an expression is warned of", async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  await bridge.ok('vts_model');
  assert.doesNotMatch(bridge.log, /toggles/);
  vts.editModel({ hotkeys: [{ name: 'Wave', hotkeyID: '1'.repeat(32), type: 'ToggleExpression' }] });
  await bridge.untilLogged(/"wave" for the mood happy toggles.*vtube_studio\.expressions/);
});

test('an expression left by a crash goes off, though no longer in the settings', async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  await bridge.ok('show', { mood: 'angry' });
  await untilExpressions(vts, FURIOUS);
  await bridge.stop('SIGKILL');
  bridge.writeSettings(settingsFor(vts, `expressions = { neutral = "${SMILE}" }`));
  await bridge.start();
  await untilExpressions(vts, SMILE);
  assert.ok(vts.expressionChanges.every(({ on }) => on.length <= 1));

  // Now it is the user's own.
  await bridge.stop();
  vts.puppet.expressions.add(FURIOUS);
  await bridge.start();
  await untilExpressions(vts, FURIOUS, SMILE);
});

test('the face is restored after a reconnect and on each model', async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  await bridge.ok('show', { mood: 'angry' });
  await untilExpressions(vts, FURIOUS);
  vts.puppet.expressions.clear();
  vts.dropConnections();
  await untilExpressions(vts, FURIOUS);

  await vts.loadModel(MODELS.akari, 300);
  await untilExpressions(vts, FURIOUS);
  await bridge.ok('show', { mood: 'happy' });
  await untilExpressions(vts, SMILE);
  await vts.loadModel(MODELS.usual, 0);
  await untilExpressions(vts, SMILE);
  assert.doesNotMatch(bridge.log, /has no/);
});

test("a mood's hotkey fires as a line starts, and is never replayed", async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  await bridge.ok('show', { mood: 'happy' });
  await bridge.ok('show', { state: 'listening' });
  await nextFrames(vts, 10);
  assert.deepEqual(fired(vts), []);
  await hum(bridge, 30);
  await until('the hotkey', () => vts.hotkeys.length);
  await bridge.ok('show', { mood: 'sad' });
  await bridge.ok('show', { mood: 'happy' });
  vts.dropConnections();
  await until('a new connection', () => vts.connections === 2);
  await nextFrames(vts, 10);
  assert.deepEqual(fired(vts), ['Wave']);
});

test('perform takes a mood, a name or an id, and follows edits to the model', async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  for (const clip of ['happy', 'おじぎ', MODELS.usual.hotkeys[1].hotkeyID]) {
    await bridge.ok('perform', { clip });
  }
  assert.ok(!(await bridge.request('perform', { clip: 'Spin' })).ok);
  await until('three hotkeys', () => vts.hotkeys.length === 3);
  vts.editModel({ hotkeys: [{ name: 'Spin', hotkeyID: '1'.repeat(32), type: 'MoveModel' }] });
  await until('the new hotkey', async () => (await bridge.request('perform', { clip: 'Spin' })).ok);
  await until('four hotkeys', () => vts.hotkeys.length === 4);
  assert.deepEqual(fired(vts), ['Wave', 'おじぎ', 'Stomp', 'Spin']);
});

test('a name that the model lacks is reported once, and the rest goes on', async (t) => {
  const { vts, bridge } = await connected(t, {
    settings: `expressions = { angry = "furius.exp3.json", happy = "${SMILE}" }
               hotkeys = { angry = "Explode" }`,
  });
  await bridge.ok('show', { mood: 'angry' });
  await hum(bridge, 0.2);
  vts.dropConnections();
  await bridge.ok('show', { mood: 'happy' });
  await untilExpressions(vts, SMILE);
  await nextFrames(vts, 5);
  await bridge.assertLogged(`did you mean "${FURIOUS}"`);
  await bridge.assertLogged('no hotkey "Explode"');
  assert.deepEqual(refused(vts), []);
});

test('a model that goes while it is being read is not said to lack anything', async (t) => {
  const { vts, bridge } = await connected(t, { settings: `expressions = { happy = "${SMILE}" }`, latency: [0, 0] });
  await bridge.ok('show', { mood: 'happy' });
  await untilExpressions(vts, SMILE);
  const { model } = vts.puppet;
  const [session] = vts.sessions;
  const placeOf = (name) => session.queue.findIndex(({ entry }) => entry.type === name);
  vts.stall();
  vts.editModel({});
  await until('the questions', () => placeOf('HotkeysInCurrentModelRequest') >= 0 && placeOf('ArtMeshListRequest') >= 0);

  // The first answer is of the model and the others are of none, and the bridge reads them at one go.
  bridge.process.kill('SIGSTOP');
  const others = session.queue.splice(placeOf('ExpressionStateRequest'));
  vts.resume();
  await vts.loadModel(null);
  session.queue.push(...others);
  vts.resume();
  bridge.process.kill('SIGCONT');

  await until('no model', async () => !(await bridge.ok('status')).adapters.vtube_studio.model);
  await vts.loadModel(model, 0);
  await bridge.stop();
  assert.doesNotMatch(bridge.log, /no expression/);
});

test('with no bridge running, `vts model` and `pair` leave the face alone', async (t) => {
  const settings = 'expressions = { neutral = "smile", angry = "furious" }';
  const { vts, bridge } = await prepare(t, { settings });
  vts.puppet.expressions.add('furious.exp3.json');
  for (const command of [['pair'], ['vts', 'model']]) {
    assert.equal((await bridge.command(command)).code, 0);
  }
  assert.deepEqual(vts.requests.filter(({ type }) => /Inject|Activation/.test(type)), []);
});
