import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import test from 'node:test';
import { promisify } from 'node:util';
import { freePort, ROOT, startBridge } from './support/bridge.js';
import { pcm, tone, wav } from './support/sound.js';
import { MODELS } from './support/vts/models.js';
import { column, connected } from './support/vts/scene.js';

function run(t, program, name, args, input = '') {
  const env = { ...process.env, PYTHONIOENCODING: 'cp1252' }; // as in a pipe on Windows
  const running = promisify(execFile)(program, [path.join(ROOT, 'examples', name), ...args], { env });
  t.after(() => running.child.kill());
  running.child.stdin.on('error', () => {}).end(input); // it may have ended already
  return running;
}

/** Each sample of a mono tone at twice the rate is one channel of a stereo frame. */
function callBot(t, bridge, seconds) {
  const file = bridge.write('line.raw', pcm(tone(seconds, { rate: 96000 })));
  return run(t, process.execPath, 'call-bot.js', [file, '[happy] Hello, call', `${bridge.port}`]);
}

const widest = (vts) => Math.max(...column(vts.frames, 'ParamMouthOpenY'));

test('the brain answers with its moods, and learns what was heard', async (t) => {
  const { vts, bridge } = await connected(t);
  const { stdout } = await run(t, 'python3', 'brain.py', [`${bridge.port}`], 'やあ\n');
  assert.equal(stdout, 'finished: You said: やあ. I like that!\n');
  await bridge.client.untilEvent({ mood: 'happy', state: 'listening' });
  await bridge.client.untilEvent({ mood: 'surprised', state: 'talking' });
  assert.ok(widest(vts) > 0.5);
});

test('the call bot moves the mouth with its reports', async (t) => {
  const { vts, bridge } = await connected(t);
  // Only a report could take over from this line.
  await bridge.ok('mouth', { envelope: Array(600).fill(0), fps: 1 });
  assert.deepEqual(await callBot(t, bridge, 1.5), { stdout: 'done\n', stderr: '' });
  const ending = await bridge.client.untilEvent({ phase: 'finished' });
  assert.deepEqual([ending.played_ms, ending.heard], [1500, 'Hello, call']);
  assert.ok(widest(vts) > 0.5);
});

test('the call bot falls silent when the avatar is stopped', async (t) => {
  const bridge = await startBridge(t);
  const bot = callBot(t, bridge, 20);
  await bridge.client.untilEvent({ phase: 'started' });
  await bridge.ok('stop');
  assert.equal((await bot).stdout, 'interrupted\n');
});

test('the brain and the call bot say to start the bridge', async (t) => {
  const port = `${await freePort()}`;
  const refusal = { code: 1, stderr: /^[^\n]*start one with `avatar-bridge run`\n$/ };
  await assert.rejects(run(t, 'python3', 'brain.py', [port]), refusal);
  await assert.rejects(run(t, process.execPath, 'call-bot.js', ['/dev/null', '', port]), refusal);
});

const mora = (consonant, vowel, pitch = 5.8) => ({
  consonant,
  consonant_length: consonant && 0.08,
  vowel,
  vowel_length: 0.17,
  pitch,
});

/** マンス、ワッポ？ At double speed a consonant is 4 of VOICEVOX's frames, and a vowel 8. */
const QUERY = {
  accent_phrases: [
    { moras: [mora('m', 'a'), mora(null, 'N'), mora('s', 'U', 0)], pause_mora: mora(null, 'pau', 0) },
    { moras: [mora('w', 'a'), mora(null, 'cl', 0), mora('p', 'o')], pause_mora: null, is_interrogative: true },
  ],
  speedScale: 1,
  prePhonemeLength: 0.1,
  postPhonemeLength: 0.1,
  pauseLength: null,
  pauseLengthScale: 2,
};

/** Answers as VOICEVOX does, and as the bridge does to `speak`. */
async function startVoicevox(t) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const body = JSON.parse((await text(request)) || 'null');
    requests.push({ ...Object.fromEntries(searchParams), method: request.method, body });
    if (pathname === '/synthesis') response.end(wav(tone(2 / body.speedScale, { rate: 24000 }), { rate: 24000 }));
    else response.end(JSON.stringify(pathname === '/audio_query' ? QUERY : { utterance_id: 'a' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const port = `${server.address().port}`;
  const say = (...args) => run(t, 'python3', 'voicevox.py', ['マンス', '--voicevox-port', port, ...args]);
  return { port, requests, say };
}

test('VOICEVOX’s moras become visemes, on its grid of frames', async (t) => {
  const { port, requests, say } = await startVoicevox(t);
  await say('--speed', '2', '--speaker', '8', '--port', port);
  const [query, synthesis, speak] = requests;
  assert.deepEqual(query, { method: 'POST', text: 'マンス', speaker: '8', body: null });
  assert.deepEqual(synthesis, { method: 'POST', speaker: '8', body: { ...QUERY, speedScale: 2 } });
  const shapes = 'sil closed a closed u sil u a closed o sil'.split(' ');
  const frames = [0, 5, 9, 17, 25, 37, 53, 57, 65, 77, 92];
  const visemes = frames.map((frame, i) => [Math.round(frame / 0.09375), shapes[i]]);
  assert.deepEqual(speak.body.visemes, visemes);
});

test('the VOICEVOX example moves a model’s vowels', async (t) => {
  const { vts, bridge } = await connected(t, { model: MODELS.vowels, settings: '[speaker]\nenabled = false' });
  // Slowly, as no frames flow while the simulator is late, and a vowel could pass unseen.
  await (await startVoicevox(t)).say('--speed', '0.25', '--port', `${bridge.port}`);
  assert.equal((await bridge.client.untilEvent({ phase: 'finished' })).heard, 'マンス');
  const most = (vowel) => Math.max(...column(vts.frames, `Param${vowel}`));
  assert.deepEqual([...'AIUEO'].filter((vowel) => most(vowel) > 0.5), [...'AUO']);
});
