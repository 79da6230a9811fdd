// Text alone, through a mock of OpenAI's speech server and through real commands.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { Bridge, ROOT, freePort, startBridge } from './support/bridge.js';
import { pcm, tone, wav } from './support/sound.js';
import { serve } from './support/upload.js';
import { until } from './support/wait.js';
import { buildVoice, isWine, notOnWindows } from './support/wine.js';

const ESPEAK = ['espeak-ng', '--stdin', '--stdout'];
const settingsWith = (tts) => `[speaker]\nenabled = false\n[tts]\n${tts}\n`;
const commandOf = (words) => `command = ${JSON.stringify(words)}`;
/** A shell script, or under wine the steps of voice.exe that do the same. */
const scriptOf = (script, steps) => (isWine ? ['./voice.exe', ...steps] : ['sh', '-c', script]);
const withEspeak = notOnWindows('Debian has no espeak-ng for it');
const speech = (seconds) => wav(tone(seconds), { dataSize: 0xffffffff });

async function say(bridge, text, phase) {
  const { utterance_id } = await bridge.ok('speak', { text });
  return bridge.client.untilEvent({ utterance_id, phase });
}

async function assertFails(bridge, text, pattern) {
  const { error } = await say(bridge, text, 'failed');
  assert.match(`${error.code} ${error.message}`, pattern);
}

function configure(bridge, tts) {
  bridge.writeSettings(settingsWith(tts));
  return bridge.ok('reload');
}

/** `answers` has a function for each input. */
async function withServer(t, answers, extra = '') {
  const asked = [];
  const server = await serve(t, async (request, response) => {
    const body = await json(request).catch(() => null);
    if (!body) return; // the bridge has hung up
    asked.push({ body, headers: request.headers, response });
    answers[body.input](response);
  });
  const url = `url = "${server.url}/v1/audio/speech"\n`;
  const bridge = await startBridge(t, { settings: settingsWith(url + extra), env: { KEY: 'sk-test' } });
  return { bridge, asked, url };
}

/** A process that has ended may linger unreaped where there is no init. */
function isRunning(pid) {
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

describe('[tts]', { concurrency: 2 }, () => {
  test('asks a server for the words without their tags', async (t) => {
    const answers = { 'Hello "you"': (r) => r.end(speech(0.3)), Raw: (r) => r.end(pcm(tone(0.1))) };
    const { bridge, asked, url } = await withServer(t, answers, 'voice = "af_sky"\napi_key_env = "KEY"');
    const ending = await say(bridge, '[happy] Hello "you"', 'finished');
    assert.deepEqual([ending.played_ms, ending.heard], [300, 'Hello "you"']);
    assert.deepEqual(asked[0].body, { model: 'tts-1', input: 'Hello "you"', voice: 'af_sky', response_format: 'wav' });
    assert.equal(asked[0].headers.authorization, 'Bearer sk-test');
    await say(bridge, '<mood:sad>', 'finished');
    assert.deepEqual([(await bridge.ok('status')).mood, asked.length], ['sad', 1]);
    await configure(bridge, `${url}response_format = "pcm"`);
    assert.equal((await say(bridge, 'Raw', 'finished')).played_ms, 200);
    assert.equal(asked[1].headers.authorization, undefined);
  });

  test('fetches the next line while this one plays, and stop hangs up on both', async (t) => {
    const { bridge, asked } = await withServer(t, { One: (r) => r.write(speech(20)), Two() {} });
    await say(bridge, 'One', 'started');
    await say(bridge, 'Two', 'queued');
    await say(bridge, 'Three', 'queued');
    await until('the second request', () => asked.length === 2);
    await bridge.ok('stop');
    await until('both to be dropped', () => asked.every(({ response }) => response.destroyed));
    await say(bridge, 'Two', 'queued');
    await until('the third request', () => asked.length === 3);
    await bridge.stop();
  });

  test('passes a server’s errors on, and goes on to the next line', async (t) => {
    const refuse = (status, body) => (response) =>
      response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
    const { bridge, url } = await withServer(t, {
      Key: refuse(401, { error: { message: 'Incorrect API key' } }),
      Voice: refuse(400, { detail: { error: 'validation_error', message: 'Voice not found' } }),
      Polite: refuse(200, { error: 'Out of credit' }),
      Bare: (response) => response.writeHead(503).end(),
      Fine: (response) => response.end(speech(0.1)),
      Hang() {},
    });
    await assertFails(bridge, 'Key', /^tts_failed.*401: Incorrect API key;/);
    await assertFails(bridge, 'Voice', /400: Voice not found;/);
    await assertFails(bridge, 'Polite', /200: Out of credit;/);
    await assertFails(bridge, 'Bare', /answered 503;/);
    await say(bridge, 'Fine', 'finished');
    await configure(bridge, `${url}timeout_ms = 300`);
    await assertFails(bridge, 'Hang', /^stalled.*0.3 seconds/);
    await configure(bridge, `${url}api_key_env = "UNSET"`);
    await assertFails(bridge, 'Fine', /api_key_env.*not set/);
    await configure(bridge, `url = "http://127.0.0.1:${await freePort()}/"`);
    await assertFails(bridge, 'Fine', /^tts_failed.*cannot be reached/);
  });

  test('speaks through espeak-ng, to the last letter', withEspeak, async (t) => {
    const bridge = await startBridge(t, { settings: settingsWith(commandOf(ESPEAK)) });
    const expected = (execFileSync('espeak-ng', ['--stdout', 'Room 17']).length - 44) / 44.1;
    const { stdout } = await bridge.command(['speak', '--text', 'Room 17', '--wait', '--json']);
    assert.ok(Math.abs(JSON.parse(stdout).played_ms - expected) < 15, `${stdout} for ${expected}`);
  });

  test('gives a command its text as text, and passes its complaints on', async (t) => {
    const command = commandOf(scriptOf('cat > said; cat voice.wav', ['keep', 'said', 'play', 'voice.wav']));
    const bridge = await startBridge(t, { settings: settingsWith(command) });
    await buildVoice(bridge);
    bridge.write('voice.wav', speech(0.1));
    const text = `$(touch ran); "こんにちは" ${'a'.repeat(65000)}`;
    await say(bridge, text, 'finished');
    assert.equal(fs.readFileSync(bridge.path('said'), 'utf8'), `${text}\n`);
    assert.ok(!fs.existsSync(bridge.path('ran')));
    for (const [words, pattern] of [
      [scriptOf('echo no such voice >&2; exit 3', ['complain', 'no such voice', 'exit', '3']), /^tts_failed.*status 3: no such voice;/],
      [isWine ? ['./voice.exe'] : ['true'], /^tts_failed.*wrote nothing/],
      isWine ? [['./voice.exe', 'play', 'said'], /^not_audio ".\/voice.exe"/] : [['cat'], /^not_audio "cat"/],
      [['espeak-ng --stdout'], /^tts_failed cannot start/],
      ...(isWine ? [[['./voice.exe', 'reveal', 'PYTHONIOENCODING', 'exit', '1'], /status 1: utf-8;/]] : []),
    ]) {
      await configure(bridge, commandOf(words));
      await assertFails(bridge, 'Hello', pattern);
    }
  });

  test('ends a command, and what it started, on stop and on exit', async (t) => {
    const steps = ['start', `sleep 60.${process.pid}`, 'play', 'voice.wav', 'sleep', '60'];
    const command = commandOf(scriptOf('sleep 60 & echo $! > pid; cat voice.wav; wait', steps));
    const bridge = await startBridge(t, { settings: settingsWith(command) });
    await buildVoice(bridge);
    bridge.write('voice.wav', speech(1));
    for (const end of [() => bridge.ok('stop'), () => bridge.stop()]) {
      await say(bridge, 'Hello', 'started');
      // Windows' own process ids mean nothing here.
      const pid = Number(isWine ? execFileSync('pgrep', ['-f', `voice.exe ${steps[1]}`]) : fs.readFileSync(bridge.path('pid')));
      assert.ok(isRunning(pid));
      await end();
      await until('the command to end', () => !isRunning(pid));
    }
  });

  test('is checked with the settings', async (t) => {
    const bridge = await Bridge.create(t);
    for (const [tts, pattern] of [
      ['', /either a url or a command/],
      ['url = "http://localhost/"\ncommand = ["a"]', /not both/],
      ['url = "localhost:8880"', /http:\/\//],
      ['command = ["a"]\nformat = "pcm"', /TYPE:RATE:CHANNELS/],
    ]) {
      bridge.writeSettings(settingsWith(tts));
      const { code, stderr } = await bridge.command(['check']);
      assert.equal(code, 2);
      assert.match(stderr, pattern);
    }
  });

  test('and every other way in examples/curl.sh works', withEspeak, async (t) => {
    const bridge = await startBridge(t, { settings: settingsWith(commandOf(ESPEAK)) });
    const args = [path.join(ROOT, 'examples/curl.sh'), bridge.write('a.wav', speech(0.1)), `${bridge.port}`];
    const { stdout } = await promisify(execFile)('sh', args, { env: bridge.env });
    const replies = stdout.trim().split('\n').map((line) => JSON.parse(line));
    assert.deepEqual(replies.map(({ ok }) => ok), Array(6).fill(true), stdout);
    for (const { utterance_id } of replies.slice(1, 5)) {
      await bridge.client.untilEvent({ utterance_id, phase: 'finished' });
    }
  });
});
