// Audio by URL: HTTPS, from a server on this machine that signs its own certificate, and libcurl itself.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import tls from 'node:tls';
import { Bridge } from './support/bridge.js';
import { tone, wav } from './support/sound.js';
import { until } from './support/wait.js';
import { isWine, notOnWindows } from './support/wine.js';

async function speakOverHttps(t, { env, files = {} } = {}) {
  const bridge = await Bridge.create(t, { settings: '[speaker]\nenabled = false\n', env });
  for (const [name, text] of Object.entries(files)) bridge.write(name, text);
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost' +
    ' -keyout key.pem -out cert.pem';
  execFileSync('openssl', request.split(' '), { cwd: bridge.folder, stdio: 'pipe' });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => fs.readFileSync(bridge.path(name)));
  const server = https.createServer({ key, cert }, (_, response) => response.end(wav(tone(0.2))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  // Without this folder, wine's revocation check crashes.
  if (isWine) fs.mkdirSync(path.join(bridge.env.WINEPREFIX, 'drive_c/users', os.userInfo().username, 'AppData/LocalLow'), { recursive: true });
  await bridge.start();
  await bridge.ok('speak', { url: `https://localhost:${server.address().port}/a.wav` });
  return until('the line to end', () => bridge.client.events.find(({ phase }) => /finished|failed/.test(phase)));
}

test('a server that no authority vouches for is refused', notOnWindows('wine checks no certificate'), async (t) => {
  assert.match((await speakOverHttps(t)).error.message, /certificate/i);
});

test('one whose certificate SSL_CERT_FILE names is heard', async (t) => {
  const line = await speakOverHttps(t, { env: { SSL_CERT_FILE: 'cert.pem' } });
  assert.equal(line.phase, 'finished', line.error?.message);
  assert.equal(line.played_ms, 200);
});

test('one that differs from it is refused', async (t) => {
  const other = tls.rootCertificates[0];
  const line = await speakOverHttps(t, { env: { SSL_CERT_FILE: 'other.pem' }, files: { 'other.pem': other } });
  assert.match(line.error.message, /certificate|CERT_TRUST/i);
});

test('libcurl is loaded by the first request, and not before', notOnWindows('it is linked in'), async (t) => {
  const bridge = await (await Bridge.create(t, { settings: '[speaker]\nenabled = false\n[stage]\n' })).start();
  const isLoaded = () => fs.readFileSync(`/proc/${bridge.process.pid}/maps`, 'utf8').includes('libcurl');
  assert.equal(isLoaded(), false);
  await bridge.ok('speak', { url: `${bridge.url}/nothing.wav` });
  await bridge.client.untilEvent({ phase: 'failed' });
  assert.equal(isLoaded(), true);
});

test('without libcurl, a request says so and the bridge goes on', notOnWindows('it is linked in'), async (t) => {
  const bridge = await Bridge.create(t, { settings: '[speaker]\nenabled = false\n' });
  for (const name of ['libcurl.so.4', 'libcurl-gnutls.so.4']) bridge.write(`broken/${name}`, '');
  bridge.env.LD_LIBRARY_PATH = bridge.path('broken');
  await bridge.start();
  await bridge.ok('speak', { url: `${bridge.url}/a.wav` });
  assert.match((await bridge.client.untilEvent({ phase: 'failed' })).error.message, /without libcurl.*install it, and restart the bridge$/);
  assert.equal(JSON.parse((await bridge.command(['--version', '--json'])).stdout).https, null);
  assert.match((await bridge.command(['--version'])).stdout, /^HTTPS: +needs libcurl/m);
});
