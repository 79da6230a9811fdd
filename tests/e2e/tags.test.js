import assert from 'node:assert/strict';
import test from 'node:test';
import { connected, untilExpressions } from './support/vts/scene.js';
import { until } from './support/wait.js';

const FURIOUS = 'furious.exp3.json';
const settings = `expressions = { angry = "${FURIOUS}", "かなしい" = "泣き顔.exp3.json" }`;
const mood = async (bridge) => (await bridge.ok('status')).mood;

async function say(bridge, id, text) {
  await bridge.ok('mouth', { utterance_id: id, envelope: [1], fps: 5, text });
  return (await bridge.client.untilEvent({ utterance_id: id, phase: 'finished' })).heard;
}

test('tags act when their words are heard, even when split across pieces', async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  const line = { utterance_id: 'a' };
  for (const text of ['[Angry] One. <mo', 'od:かなしい>Two. ', '<do:wave>Three.']) {
    await bridge.ok('segment', { ...line, envelope: Array(100).fill(1), fps: 1, text });
  }
  const hear = (ms) => bridge.ok('playback', { ...line, state: 'playing', played_ms: ms });
  assert.equal(await mood(bridge), 'neutral');
  await hear(0);
  await untilExpressions(vts, FURIOUS);
  await hear(100000);
  await untilExpressions(vts, '泣き顔.exp3.json');
  assert.deepEqual(vts.hotkeys, []);
  await hear(200000);
  await until('the wave', () => vts.hotkeys.length > 0);
  await hear(150000);
  await hear(200000);
  await bridge.ok('playback', { ...line, state: 'done' });
  const { heard } = await bridge.client.untilEvent({ ...line, phase: 'finished' });
  assert.equal(heard, 'One. Two. Three.');
  assert.deepEqual(vts.hotkeys.map(({ name }) => name), ['Wave']);
});

test('brackets name a clip too, and what names nothing stays as text', async (t) => {
  const { vts, bridge } = await connected(t, { settings });
  assert.equal(await say(bridge, 'a', 'I <3 [wave] a < b [sic]'), 'I <3 a < b [sic]');
  await until('the wave', () => vts.hotkeys.length > 0);
});

test('an unknown name is dropped with one warning', async (t) => {
  const { bridge } = await connected(t, { settings });
  assert.equal(await say(bridge, 'a', '<mood:plaid>One <mood:plaid>two <do:jig>'), 'One two');
  await bridge.untilLogged(/dropped a tag.*jig/);
  await bridge.assertLogged('plaid');
  assert.equal(await mood(bridge), 'neutral');
});
