import assert from 'node:assert/strict';
import test from 'node:test';
import {
  NO_LIFE,
  assertBetween,
  column,
  connected,
  hum,
  median,
  nextFrames,
  prepare,
  refused,
  settingsFor,
  untilFace,
  warnings,
} from './support/vts/scene.js';
import { sleep, until } from './support/wait.js';

const gaps = (frames) => frames.slice(1).map(({ time }, index) => time - frames[index].time);
const isOpen = (face) => face.ParamMouthOpenY > 0.9;

test('each frame is one whole injection, pipelined and within range', async (t) => {
  const { vts, bridge } = await connected(t, { settings: 'fps = 30', latency: [60, 70] });
  await bridge.ok('show', { mood: 'surprised' });
  await hum(bridge, 1);
  const frames = await nextFrames(vts, 45);
  assertBetween(median(gaps(frames)), 25, 55, 'the usual gap between frames');
  for (const { values, faceFound } of frames) {
    assert.ok(faceFound);
    assert.deepEqual(Object.keys(values), Object.keys(frames[0].values));
    for (const [name, value] of Object.entries(values)) {
      const { min, max } = vts.puppet.inputs.get(name);
      assertBetween(value, min, max, name);
    }
  }
  assert.deepEqual(refused(vts), []);
});

test('a new face does not wait for the next frame', async (t) => {
  const { vts, bridge } = await connected(t, { settings: 'fps = 5', latency: [0, 0] });
  const delays = [];
  for (let round = 1; round <= 5; round++) {
    await nextFrames(vts, 1);
    const asked = performance.now();
    await hum(bridge, 30, round / 5);
    const shows = ({ outputs }) => outputs.ParamMouthOpenY > round / 5 - 0.1;
    delays.push((await until('the new mouth', () => vts.frames.find(shows))).time - asked);
  }
  assertBetween(median(delays), 0, 120, 'the usual delay, with frames 200 ms apart');
});

test('a stall costs frames, never time', async (t) => {
  const { vts, bridge } = await connected(t);
  await nextFrames(vts, 5);
  const { utterance_id } = await hum(bridge, 1.5);
  await untilFace(vts, 'an open mouth', isOpen);
  vts.stall();
  await bridge.client.untilEvent({ utterance_id, phase: 'finished' });
  await sleep(200);
  const [{ queue }] = vts.sessions;
  const unanswered = queue.filter(({ entry }) => entry.type === 'InjectParameterDataRequest');
  assertBetween(unanswered.length, 2, 3, 'the number of unanswered frames');
  assertBetween(queue.length - unanswered.length, 0, 1, "the number of the doctor's readings");
  vts.resume();
  const frames = await nextFrames(vts, 10);
  assert.equal(Math.max(...column(frames, 'ParamMouthOpenY')), 0);
  assert.ok(frames[9].time - frames[0].time > 100, 'a burst followed the stall');
  assert.ok((await bridge.untilLink('vtube_studio')).frames_skipped > 10);
  assert.equal(vts.connections, 1);
});

test('a frozen VTube Studio is reported, and picked up again', async (t) => {
  const { vts, bridge } = await connected(t);
  vts.stall();
  assert.match((await bridge.untilLink('vtube_studio', 'connecting')).detail, /not answering/);
  vts.resume();
  await bridge.untilLink('vtube_studio');
  await nextFrames(vts, 5);
});

test('with life off only the mouth is sent, then shut once and let go', async (t) => {
  const { vts, bridge } = await connected(t, { settings: NO_LIFE });
  await sleep(200);
  assert.equal(vts.frames.length, 0);
  await hum(bridge, 1);
  await until('an open mouth', () => vts.frames.some(({ outputs }) => isOpen(outputs)));
  await until('the mouth to be let go', () => !vts.puppet.owner('MouthOpen'));
  assert.equal(vts.frames.at(-1).values.MouthOpen, 0);
  for (const { values, faceFound } of vts.frames) {
    assert.ok(!faceFound);
    for (const name of Object.keys(values)) assert.match(name, /^(Mouth|Voice)/);
  }
});

test('leaving mid-line shuts the mouth', async (t) => {
  const { vts, bridge } = await connected(t);
  await hum(bridge, 30);
  await untilFace(vts, 'an open mouth', isOpen);
  await bridge.stop();
  assert.equal(vts.requests.at(-1).data.parameterValues[0].value, 0);
});

test('an input that another plugin holds is reported once, and taken back', async (t) => {
  const { vts, bridge } = await prepare(t);
  const release = vts.holdInput('FaceAngleX');
  await bridge.start();
  await bridge.untilLogged(/took the input FaceAngleX/);
  await hum(bridge, 30);
  await untilFace(vts, 'an open mouth', isOpen);
  const before = refused(vts).length;
  await until('another try', () => refused(vts).length > before);
  // A try holds one input alone, and so is no frame of the face.
  const start = vts.frames.length;
  const isWhole = ({ values }) => Object.keys(values).length > 1;
  const { values } = await until('a whole frame', () => vts.frames.slice(start).find(isWhole));
  assert.ok('EyeOpenLeft' in values && !('FaceAngleX' in values));
  assert.match(await warnings(bridge), /took the input/);
  release();
  await until('the head to turn', () => Object.keys(vts.frames.at(-1).values).length === 26);
  assert.doesNotMatch(await warnings(bridge), /took the input/);
  await bridge.assertLogged('took the input');
});

test('named inputs replace the usual ones, live, and wrong names are left out', async (t) => {
  const { vts, bridge } = await connected(t);
  vts.puppet.inputs.set('JawDrop', { name: 'JawDrop', min: 0, max: 50, addedBy: 'a plugin' });
  const names = 'mouth_param = ["JawDrop", "MouthOpn", "ParamMouthOpenY"]';
  const life = 'life_params = { yaw = ["-FaceAngleX"], brows = [] }';
  bridge.writeSettings(settingsFor(vts, `${names}\n${life}`));
  await bridge.ok('reload');
  await bridge.ok('show', { state: 'thinking' });
  await untilFace(vts, 'a look to the other side', (face) => face.ParamAngleX < -5);
  await hum(bridge, 30);
  await until('the jaw to drop', () => vts.puppet.value('JawDrop') > 45);
  const { values } = vts.frames.at(-1);
  assert.ok(!('MouthOpen' in values) && !('Brows' in values));
  await bridge.assertLogged('did you mean "MouthOpen"');
  await bridge.untilLogged(/"ParamMouthOpenY" is a Live2D output/);
  assert.deepEqual(refused(vts), []);

  vts.puppet.inputs.delete('JawDrop');
  await bridge.untilLogged(/no input "JawDrop"/);
  assert.ok('EyeOpenLeft' in (await nextFrames(vts, 30)).at(-1).values);
  assert.equal(vts.connections, 1);
});

test('listing the model leaves the pump running', async (t) => {
  const { vts, bridge } = await connected(t);
  const start = vts.frames.length;
  const { stdout } = await bridge.command(['vts', 'model', '--json']);
  const listing = JSON.parse(stdout);
  assert.equal(listing.model.name, 'Usual');
  assert.equal(listing.inputs.length, vts.puppet.inputs.size);
  const get = async () => (await fetch(`${bridge.url}/vts/model`)).json();
  for (let round = 0; round < 8; round++) {
    for (const reply of await Promise.all([get(), get(), get()])) assert.deepEqual(reply, listing);
  }
  assertBetween(median(gaps(vts.frames.slice(start))), 8, 40, 'the usual gap between frames');
  assert.equal(vts.connections, 1);
});
