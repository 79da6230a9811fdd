// What the panel's messages may do, and for whom.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { startBridge } from './support/bridge.js';
import { picture } from './support/obs.js';
import { isWine, nativePath } from './support/wine.js';
import { ask, moodOf, openWebSocket, portOf } from './support/wire.js';

const GUARDED = [
  'settings',
  'configure',
  'deck_token',
  'devices',
  'pictures',
  'read_picture',
  'add_picture',
  'guess_pictures',
  'assign_pictures',
];
const STILL = { changes: { life: { enabled: false } } };

const saved = (bridge) => fs.readFileSync(bridge.settingsPath, 'utf8');
const codeOf = async (reply) => (await reply).error?.code;

async function owned(t, options) {
  const bridge = await startBridge(t, options);
  return { bridge, owner: await bridge.connectOwner() };
}

test('set-up needs the main token on every transport but the socket', async (t) => {
  const { bridge, owner } = await owned(t);
  const before = saved(bridge);
  const { deck_token: deck } = await owner.ok('deck_token');
  for (const type of GUARDED) {
    assert.equal(await codeOf(bridge.request(type, STILL)), 'forbidden', type);
    for (const query of ['', `?token=${deck}`]) {
      const { status } = await ask(portOf(bridge), `POST /api/${type}${query}`, {
        body: JSON.stringify(STILL),
      });
      assert.equal(status, 403, type);
    }
  }
  const overWebSocket = async (token) => {
    const socket = await openWebSocket(t, portOf(bridge), { query: `?token=${token}` });
    socket.send(JSON.stringify({ id: 1, type: 'configure', ...STILL }));
    return codeOf(socket.untilReply(1));
  };
  assert.equal(await overWebSocket(deck), 'forbidden');
  assert.equal(
    await codeOf((await bridge.connect()).request('configure', { ...STILL, token: deck })),
    'forbidden',
  );
  assert.equal(saved(bridge), before);

  assert.equal(await overWebSocket(bridge.token), undefined);
  assert.match(saved(bridge), /\[life\]\nenabled = false/);
  const greeted = await bridge.connect();
  await greeted.ok('status', { token: bridge.token });
  assert.equal((await greeted.ok('settings')).settings.life.enabled, false);
});

test('the deck token is private, lasts, and opens only its five messages', async (t) => {
  const { bridge, owner } = await owned(t);
  const { deck_token: deck } = await owner.ok('deck_token');
  if (!isWine) assert.equal(fs.statSync(path.join(bridge.stateFolder, 'deck-token')).mode & 0o077, 0);
  await bridge.stop();
  await bridge.start();
  const get = async (type) =>
    (await ask(portOf(bridge), `GET /api/${type}?mood=sad&token=${deck}`)).status;
  for (const type of ['show', 'perform', 'stop']) assert.notEqual(await get(type), 403, type);
  assert.equal(await moodOf(bridge), 'sad');
  for (const type of ['speak', 'caption', 'reload', 'pair', 'obs_setup'])
    assert.equal(await get(type), 403, type);
  const headers = { origin: 'https://example.com' };
  assert.equal(
    (await ask(portOf(bridge), `GET /api/status?token=${deck}`, { headers })).status,
    403,
  );
});

test('only offered keys are written, all or none', async (t) => {
  const { bridge, owner } = await owned(t);
  const before = saved(bridge);
  for (const [changes, code] of [
    [{ control: { host: '0.0.0.0' } }, 'forbidden'],
    [{ tts: { command: ['true'] } }, 'forbidden'],
    [{ obs: { password_file: 'bridge.toml' } }, 'forbidden'],
    [{ pictures: { folder: '.' } }, 'forbidden'],
    [{ vtube_studio: { host: 'localhost' } }, 'forbidden'],
    [{ obs: null }, 'forbidden'],
    [{ obs: { password: null } }, 'bad_field'],
    [{ speaker: { device: { a: 1 } } }, 'bad_field'],
    [{ speaker: { device: 'x"\n[tts]\ncommand = ["true"]\n#' } }, 'bad_settings'],
    [{ obs: { port: 0 } }, 'bad_settings'],
  ]) {
    const reply = owner.request('configure', { changes: { ...STILL.changes, ...changes } });
    assert.equal(await codeOf(reply), code, JSON.stringify(changes));
  }
  assert.equal(saved(bridge), before);
  const device = `Mia's "best" \\ # [speaker]`;
  assert.equal(
    (await owner.ok('configure', { changes: { speaker: { device } } })).settings.speaker.device,
    device,
  );
});

test('a password is never returned, and does not follow a change of host', async (t) => {
  const { bridge, owner } = await owned(t, { env: { OBS_WEBSOCKET_PASSWORD: 'sesame-env' } });
  const change = async (obs) => (await owner.ok('configure', { changes: { obs } })).settings.obs;
  assert.deepEqual(await change({ host: '127.0.0.1' }), {
    host: '127.0.0.1',
    port: 4455,
    has_password: true,
  });
  assert.equal((await change({ host: 'localhost' })).has_password, false);
  assert.equal((await change({ host: '127.0.0.1', password: 'sesame' })).has_password, true);
  for (const type of ['settings', 'doctor', 'pictures'])
    assert.doesNotMatch(JSON.stringify(await owner.ok(type)), /sesame/);
  await change({ host: 'localhost' });
  assert.doesNotMatch(saved(bridge), /sesame/);

  bridge.write('secret.txt', 'sesame');
  bridge.writeSettings('[obs]\npassword_file = "secret.txt"\n');
  assert.equal(
    await codeOf(owner.request('configure', { changes: { obs: { host: 'localhost' } } })),
    'forbidden',
  );
});

test('an upload is a picture with a plain name, and overwrites nothing', async (t) => {
  const { bridge, owner } = await owned(t);
  const add = (name, bytes) =>
    owner.request('add_picture', { name, data: bytes.toString('base64') });
  for (const name of ['../a.png', 'a\\b.png', '.a.png', 'NUL.png'])
    assert.equal(await codeOf(add(name, picture('red'))), 'bad_field', name);
  assert.equal(await codeOf(add('a.html', picture('red'))), 'not_picture');
  assert.equal(await codeOf(add('a.png', Buffer.from('<p>'))), 'not_picture');
  assert.equal(await codeOf(add('a.png', Buffer.alloc(0))), 'not_picture');
  const keys = [];
  for (const colour of ['red', 'blue', 'red'])
    keys.push((await add('顔.png', picture(colour))).key);
  assert.equal(keys[2], keys[0]);
  assert.deepEqual(fs.readdirSync(bridge.path('pictures')).sort(), ['顔 (2).png', '顔.png']);
  assert.equal(
    (await owner.ok('read_picture', { key: keys[0] })).data,
    picture('red').toString('base64'),
  );
  assert.equal(
    await codeOf(owner.request('read_picture', { key: nativePath(bridge.settingsPath) })),
    'not_found',
  );
});

test('a picture is listed once, however the settings spell its path', async (t) => {
  const { bridge, owner } = await owned(t);
  for (const name of ['a', 'b']) bridge.write(`pictures/${name}.png`, picture('red'));
  bridge.writeSettings('[pictures.moods.neutral]\nidle = "pictures/a.png"\ntalking = "pictures//b.png"\n');
  const { pictures } = await owner.ok('pictures');
  assert.deepEqual(pictures.map(({ name, role }) => `${name} ${role}`), ['a.png idle', 'b.png talking']);
});

test('a folder stays in the settings until one of its guesses is taken away', async (t) => {
  const { bridge, owner } = await owned(t);
  for (const name of ['idle', 'talking', 'blink']) bridge.write(`art/${name}.png`, picture('red'));
  bridge.writeSettings('[pictures]\nfolder = "art"\n');
  const { pictures } = await owner.ok('pictures');
  const key = pictures.find(({ name }) => name === 'blink.png').key;
  const assign = async (...assignments) => {
    await owner.ok('assign_pictures', { assignments });
    return (await owner.ok('pictures')).pictures
      .map(({ name, mood, role }) => `${name} ${mood} ${role}`)
      .sort();
  };
  assert.equal((await assign({ mood: 'sleeping', role: 'idle', key })).length, 4);
  assert.match(saved(bridge), /folder = "art"/);
  assert.deepEqual(await assign({ mood: 'neutral', role: 'blink' }), [
    'blink.png sleeping idle',
    'idle.png neutral idle',
    'talking.png neutral talking',
  ]);
  const assignments = [{ mood: 'sad', role: 'dancing', key }];
  assert.equal(await codeOf(owner.request('assign_pictures', { assignments })), 'bad_settings');
});
