import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { hasPrivateNetwork, startBridge } from './support/bridge.js';
import {
  NO_LIFE,
  connected,
  nextFrames,
  prepare,
  sent,
  startSimulator,
} from './support/vts/scene.js';
import { sleep, until } from './support/wait.js';
import { isWine } from './support/wine.js';

const tokenPath = (bridge) => path.join(bridge.stateFolder, 'vts-token.json');
const savedToken = (bridge) => JSON.parse(fs.readFileSync(tokenPath(bridge))).token;
const asks = (vts) => sent(vts, 'AuthenticationTokenRequest');

test('it asks once, waits past its reply deadline, and keeps the token secret', async (t) => {
  const { vts, bridge } = await prepare(t, { user: 'away' });
  vts.dropSilentClients(3000);
  await bridge.start();
  assert.match((await bridge.untilLink('vtube_studio', 'awaiting_approval')).detail, /Allow/);
  const waited = sleep(5500);
  assert.equal((await bridge.request('vts_model')).error.code, 'awaiting_approval');
  await waited;
  vts.answerPopup(true);
  await bridge.untilLink('vtube_studio');
  assert.equal(vts.connections, 1);
  assert.ok(asks(vts)[0].data.pluginIcon);
  assert.ok(vts.tokens.has(savedToken(bridge)));
  if (!isWine) assert.equal(fs.statSync(tokenPath(bridge)).mode & 0o077, 0);

  await bridge.stop();
  await bridge.start();
  await bridge.untilLink('vtube_studio');
  assert.equal(asks(vts).length, 1);
  assert.ok(!bridge.log.includes(savedToken(bridge)));
});

test('after a denial only `pair` asks again', async (t) => {
  const { vts, bridge } = await prepare(t, { user: 'deny' });
  await bridge.start();
  assert.match((await bridge.untilLink('vtube_studio', 'denied')).detail, /avatar-bridge pair/);
  await bridge.ok('reload');
  assert.equal((await bridge.request('vts_model')).error.code, 'denied');
  await sleep(1000);
  assert.equal(vts.popups, 1);

  assert.equal((await bridge.command(['pair'])).code, 1);
  assert.equal(vts.popups, 2);
  vts.user = 'allow';
  assert.match((await bridge.command(['pair'])).stdout, /Paired.*Usual/);
  await nextFrames(vts, 3);
});

for (const refusal of [8, 50]) {
  test(`a token revoked with error ${refusal} is replaced, and deleted if denied`, async (t) => {
    const { vts, bridge } = await connected(t);
    const first = savedToken(bridge);
    vts.refusal = refusal;
    vts.revoke();
    await until('a second popup', () => vts.popups === 2);
    await nextFrames(vts, 3);
    assert.notEqual(savedToken(bridge), first);

    vts.user = 'deny';
    vts.revoke();
    await bridge.untilLink('vtube_studio', 'denied');
    assert.equal(vts.popups, 3);
    assert.ok(!fs.existsSync(tokenPath(bridge)));
  });
}

test('`pair` notices a revocation that an idle bridge has not', async (t) => {
  const { vts, bridge } = await connected(t, { settings: NO_LIFE });
  await bridge.ok('pair');
  assert.equal(vts.popups, 1);
  vts.revoke();
  await bridge.ok('pair');
  assert.equal(vts.popups, 2);
});

test('a new token that is rejected does not start a storm of popups', async (t) => {
  const { vts, bridge } = await prepare(t);
  vts.tokens.set = () => {};
  await bridge.start();
  await bridge.untilLink('vtube_studio', 'denied');
  assert.equal(vts.popups, 1);
});

test('a stranded popup is waited out', async (t) => {
  const { vts, bridge } = await prepare(t, { user: 'away' });
  vts.openPopup('a plugin that left');
  await bridge.start();
  await until('a second try', () => asks(vts).filter(({ errorID }) => errorID === 51).length > 1);
  vts.user = 'allow';
  vts.answerPopup(false);
  await bridge.untilLink('vtube_studio');
  await bridge.assertLogged('earlier plugin popup');
});

test('a damaged token file is replaced, and one from a newer version is kept', async (t) => {
  const { vts, bridge } = await prepare(t);
  bridge.write('state/avatar-bridge/vts-token.json', '{"vers');
  assert.equal((await bridge.command(['pair'])).code, 0);
  assert.ok(vts.tokens.has(savedToken(bridge)));

  fs.writeFileSync(tokenPath(bridge), '{"version":2,"token":"theirs"}');
  await bridge.start();
  await bridge.untilLink('vtube_studio');
  await bridge.untilLogged(/newer avatar-bridge/);
  assert.equal(savedToken(bridge), 'theirs');
});

test('with no bridge running, the commands connect by themselves', async (t) => {
  const { vts, bridge } = await prepare(t);
  assert.equal((await bridge.command(['pair'])).code, 0);
  const { stdout } = await bridge.command(['vts', 'model']);
  assert.match(stdout, /Usual[^]*泣き顔\.exp3\.json[^]*Wave[^]*FaceAngleZ +-90 to 90/);
  assert.equal(vts.popups, 1);

  await vts.stop();
  const { code, stderr } = await bridge.command(['vts', 'model']);
  assert.equal(code, 1);
  assert.match(stderr, /Start API/);
});

test('either may start first or restart, with one log line for each cause', async (t) => {
  const { vts, bridge } = await prepare(t);
  await vts.stop();
  await bridge.start();
  await bridge.untilLogged(/nothing listens/);
  await sleep(1200);
  await bridge.assertLogged('nothing listens');
  await vts.start();
  await nextFrames(vts, 3);
  await vts.stop();
  await bridge.untilLink('vtube_studio', 'connecting');
  await vts.start();
  await nextFrames(vts, 3);
  assert.equal(vts.popups, 1);
});

// With no port set the bridge tries 8001, where a real VTube Studio might be.
test('the port is found from announcements', { skip: !hasPrivateNetwork }, async (t) => {
  const vts = await startSimulator(t);
  await vts.stop();
  vts.announce(200);
  const bridge = await startBridge(t, { settings: '[vtube_studio]\n' });
  await bridge.untilLogged(/API off/);
  await vts.start();
  await bridge.untilLink('vtube_studio');

  await vts.stop();
  vts.port = 0;
  await vts.start();
  await nextFrames(vts, 3);
});
