import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { freePort, startBridge } from './support/bridge.js';
import { isWine } from './support/wine.js';

test('a bad message gets a code and a remedy, and changes nothing', async (t) => {
  const bridge = await startBridge(t);
  execFileSync('mkfifo', [bridge.path('pipe')]);
  const words = bridge.write('words.wav', 'These are words, and not a sound at all.');
  const cases = [
    [undefined, {}, 'bad_field', /needs a "type"/],
    ['shwo', {}, 'unknown_type', /did you mean "show"/],
    ['levitate', {}, 'unknown_type', /show, perform/],
    ['show', {}, 'bad_field', /"mood", a "state"/],
    ['show', { mod: 'happy' }, 'bad_field', /did you mean "mood"/],
    ['show', { mood: 7 }, 'bad_field', /"mood" must be a string/],
    ['show', { mood: 'hapy', state: 'sleeping' }, 'unknown_mood', /did you mean "happy"/],
    ['show', { mood: 'happy', state: 'sleping' }, 'unknown_state', /did you mean "sleeping"/],
    ['show', { mood: 'happy', for_ms: -1 }, 'bad_field', /"for_ms" must be a number from 1/],
    ['perform', {}, 'bad_field', /needs the field "clip"/],
    ['mouth', { envelope: 'loud' }, 'bad_field', /must be a list/],
    ['mouth', { envelope: [0, 1, 255] }, 'bad_field', /envelope\[2\] must be a number from 0 to 1/],
    ['mouth', { envelope: [[]] }, 'bad_field', /envelope\[0\]/],
    ['mouth', { envelope: [1], fps: 0 }, 'bad_field', /"fps"/],
    ['mouth', { envelope: Array(1801).fill(1), fps: 1 }, 'too_large', /30 minutes/],
    ['mouth', { envelope: [1], text: 'x'.repeat(65537) }, 'too_large', /64 KiB/],
    ['speak', { path: bridge.path('gone.wav'), mood: 'sad' }, 'not_found', /gone\.wav/],
    ['speak', { path: bridge.folder }, 'unreadable', /a folder/],
    ['speak', { path: isWine ? 'C:\\NUL' : bridge.path('pipe') }, 'unreadable', /a pipe/],
    ['speak', { path: words }, 'not_audio', /audio/],
    ['speak', { path: words, play: 'no' }, 'bad_field', /true or false/],
    ['pair', {}, 'not_connected', /add a \[vtube_studio\] table/],
  ];
  for (const [type, fields, code, remedy] of cases) {
    const { error } = await bridge.request(type, fields);
    assert.equal(error?.code, code, `${type}: ${error?.message}`);
    assert.match(error.message, remedy);
  }
  const { mood, state, speaking } = await bridge.ok('status');
  assert.deepEqual([mood, state, speaking], ['neutral', 'idle', false]);
  assert.deepEqual(bridge.client.events, []);
});

test("null fields, and fields of the caller's own, are ignored", async (t) => {
  const bridge = await startBridge(t);
  await bridge.ok('show', { mood: 'sad', state: null, guild: 12 });
  assert.equal((await bridge.ok('status')).mood, 'sad');
});

test('a line without an id is given one, and a frame may be a list', async (t) => {
  const bridge = await startBridge(t);
  const { utterance_id } = await bridge.ok('mouth', { envelope: [[0.5, 'a'], 1, [0]] });
  const end = await bridge.client.untilEvent({ utterance_id, phase: 'finished' });
  assert.equal(end.played_ms, 100);
});

test('perform says why nothing can show the clip', async (t) => {
  const bridge = await startBridge(t, { settings: `[vtube_studio]\nport = ${await freePort()}\n` });
  const { error } = await bridge.request('perform', { clip: 'Wave' });
  assert.equal(error.code, 'not_connected');
  assert.match(error.message, /vtube_studio is not connected/);
});

test('list names the moods, and its prompt teaches them', async (t) => {
  const bridge = await startBridge(t, {
    settings: `[vtube_studio]\nport = ${await freePort()}\nhotkeys = { "照れ" = "Blush" }\n`,
  });
  const { moods, prompt } = await bridge.ok('list');
  const builtIn = ['neutral', 'happy', 'sad', 'angry', 'surprised', 'disgusted', 'bored'];
  assert.deepEqual(moods, [...builtIn, '照れ']);
  assert.match(prompt, /<mood:NAME>.*bored, 照れ/);
});

test('after a flood from many clients, the last face stands', async (t) => {
  const bridge = await startBridge(t);
  const flood = async (mood) => {
    const client = await bridge.connect();
    for (let i = 0; i < 500; i++) client.send({ type: 'show', mood });
    await client.ok('status');
    assert.deepEqual(client.strays, []);
  };
  await Promise.all(['happy', 'sad', 'angry', 'bored'].map(flood));
  await bridge.ok('show', { mood: 'surprised' });
  assert.equal((await bridge.ok('status')).mood, 'surprised');
});

test('a line that is on when the bridge exits is told as interrupted', async (t) => {
  const bridge = await startBridge(t);
  await bridge.ok('mouth', { envelope: Array(900).fill(1), utterance_id: 'last' });
  await bridge.stop();
  await bridge.client.untilEvent({ utterance_id: 'last', phase: 'interrupted' });
});

test('an output that plays no hotkeys drops none', async (t) => {
  const bridge = await startBridge(t, { settings: '[caption]\nbackend = "silent"\n' });
  await bridge.untilLink('caption');
  for (let i = 0; i < 100; i++) await bridge.ok('mouth', { envelope: [1] });
  assert.equal((await bridge.ok('status')).adapters.caption.dropped, 0);
});

test('a number or a boolean in quotes is told to drop them', async (t) => {
  const bridge = await startBridge(t);
  const complaint = async (type, fields) => (await bridge.request(type, fields)).error.message;
  assert.match(await complaint('show', { mood: 'sad', for_ms: '500' }), /number.*no quotes/);
  assert.match(await complaint('flag', { name: 'raid', value: 'true' }), /false, with no quotes/);
  assert.doesNotMatch(await complaint('show', { mood: 'sad', for_ms: 'long' }), /quotes/);
});
