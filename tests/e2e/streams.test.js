// Audio by URL, base64, a streamed body and standard input.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Bridge, startBridge } from './support/bridge.js';
import { RATE, pcm, startSound, tone, wav } from './support/sound.js';
import { convertAsync, serve, upload } from './support/upload.js';
import { column, connected } from './support/vts/scene.js';
import { sleep, until } from './support/wait.js';
import { isWine } from './support/wine.js';

const MIMED = '[speaker]\nenabled = false\n';
const RAW = 's16le:48000:1';
const mimeBridge = (t, env) => startBridge(t, { settings: MIMED, env });
const reach = (bridge, id, phase, options) => bridge.client.untilEvent({ utterance_id: id, phase }, options);
const brief = wav(tone(0.2));

async function assertPlays(bridge, { utterance_id }, length, slack = 0) {
  const { played_ms } = await reach(bridge, utterance_id, 'finished');
  assert.ok(Math.abs(played_ms - length) <= slack, `${utterance_id} lasted ${played_ms} ms`);
}

/** Writes until the bridge takes no more for a second, and gives the bytes written. */
async function fill(request, limit) {
  const chunk = Buffer.alloc(1 << 20, 1);
  for (let size = 0; size < limit; size += chunk.length) {
    const written = new Promise((resolve) => request.write(chunk, () => resolve(true)));
    if (!(await Promise.race([written, sleep(1000)]))) return size;
  }
  return limit;
}

async function withTraps(samples) {
  const clean = wav(samples);
  const endless = (part) => wav(part, { dataSize: 0xffffffff });
  return {
    clean,
    'size 0': wav(samples, { dataSize: 0 }),
    'size 0x7FFFF000': wav(samples, { dataSize: 0x7ffff000 }),
    'repeated header': Buffer.concat([endless(samples.slice(0, 999)), endless(samples.slice(999))]),
    float: await convertAsync(clean, '-ar 44100 -c:a pcm_f32le -f wav'),
    'MP3 after zeros': Buffer.concat([Buffer.alloc(7), await convertAsync(clean, '-f mp3')]),
    opus: await convertAsync(clean, '-f opus'),
    flac: await convertAsync(clean, '-f flac'),
    raw: await convertAsync(clean, '-ac 2 -f s16le'),
  };
}

/** Streams `bytes` cut at odd places, and gives the reply. */
async function dribble(bridge, id, bytes) {
  const request = upload(bridge, { utterance_id: id, ...(id === 'raw' && { format: 's16le:48000:2' }) });
  for (const [from, to] of [[0, 3], [3, 41], [41, 1001], [1001]]) {
    request.write(bytes.subarray(from, to));
    await sleep(5);
  }
  return request.end().reply;
}

describe('speak', { concurrency: 3 }, () => {
  test('gives up a stream that stalls, and goes on with the queue', async (t) => {
    const bridge = await mimeBridge(t);
    const request = upload(bridge, { utterance_id: 'stuck', format: RAW });
    request.write(pcm(tone(0.2)));
    await reach(bridge, 'stuck', 'started');
    const next = await bridge.ok('speak', { audio: brief.toString('base64') });
    const ending = await reach(bridge, 'stuck', 'failed', { timeout: 30000 });
    assert.deepEqual([ending.error.code, ending.played_ms], ['stalled', 200]);
    assert.equal((await request.reply).error.code, 'stalled');
    await assertPlays(bridge, next, 200);
  });

  test('keeps the length through every engine’s traps', async (t) => {
    const bridge = await mimeBridge(t);
    for (const [id, bytes] of Object.entries(await withTraps(tone(0.3)))) {
      // A streamed MP3 is padded to whole frames.
      await assertPlays(bridge, await dribble(bridge, id, bytes), 300, id.includes('MP3') ? 24 : 1);
    }
  });

  test('shows the same mouth through them', async (t) => {
    const { vts, bridge } = await connected(t);
    const untilHeld = (id, level) =>
      until(`${id} to hold the mouth at ${level}`, () => {
        const latest = column(vts.frames.slice(-3), 'ParamMouthOpenY');
        return latest.length === 3 && latest.every((open) => Math.abs(open - level) < 0.06);
      });
    const samples = tone(8, { level: (time) => (time < 0.1 ? 0.6 : 0.3) });
    for (const [id, bytes] of Object.entries(await withTraps(samples))) {
      await dribble(bridge, id, bytes);
      await untilHeld(id, 0.5);
      await bridge.ok('stop');
      await untilHeld('stop', 0);
    }
  });

  test('sounds a stream before it ends, pauses for an underrun, and loses nothing', async (t) => {
    const sound = await startSound(t);
    const bridge = await startBridge(t, { env: sound.deepEnv, settings: '[speaker]\nlatency_ms = 300\n' });
    const recording = await sound.record();
    const request = upload(bridge, { utterance_id: 'u' });
    request.write(wav(tone(0.5), { dataSize: 0 }));
    await until('the sound', () => recording.bursts().length);
    await recording.catchUp(1);
    await assertPlays(bridge, await request.end(pcm(tone(0.5))).reply, 1000);
    await recording.catchUp();
    const lengths = recording.bursts().map(({ start, end }) => (end - start) / RATE);
    assert.ok(lengths.length >= 2 && Math.abs(lengths.reduce((a, b) => a + b) - 1) < 0.03, `${lengths}`);

    const dying = upload(bridge, { utterance_id: 'dying', format: RAW });
    // Long enough that its sender dies well before the speaker has taken it all.
    dying.write(pcm(tone(2.5)));
    await reach(bridge, 'dying', 'started');
    dying.destroy();
    const ending = await reach(bridge, 'dying', 'failed');
    assert.ok(ending.error.code === 'cut_off' && ending.played_ms > 2450, JSON.stringify(ending));
  });

  test('leaves out the silence that a streamed MP3 starts with', async (t) => {
    const bridge = await Bridge.create(t);
    const path = bridge.write('a.mp3', await convertAsync(brief, '-ar 24000 -f mp3'));
    const [, firstRow] = (await bridge.command(['lipsync', path])).stdout.split('\n');
    assert.ok(firstRow.split(',')[1] > 0.8, firstRow);
  });

  test('joins pieces of any format, whole or cut, to their exact length', async (t) => {
    const bridge = await mimeBridge(t);
    const cut = (bytes) => [bytes.subarray(0, 1501), bytes.subarray(1501, 1504), bytes.subarray(1504)];
    const mp3 = await convertAsync(brief, '-b:a 128k -f mp3');
    const mp3Length = (mp3.length - mp3.indexOf(0xff)) / 16;
    const formats = ['-f flac', '-f opus', '-ar 8000 -f wav'];
    const whole = await Promise.all(formats.map((options) => convertAsync(brief, options)));
    for (const play of [false, true]) {
      const utterance_id = `${play}`;
      for (const piece of [brief, ...cut(mp3), ...whole, ...cut(brief)]) {
        await bridge.ok('segment', { utterance_id, play, audio: piece.toString('base64') });
      }
      await bridge.ok('close', { utterance_id });
      await assertPlays(bridge, { utterance_id }, 1000 + mp3Length, 2);
    }
  });

  test('pauses a mimed line too while its stream is dry', async (t) => {
    const bridge = await mimeBridge(t);
    const request = upload(bridge, { utterance_id: 'u', format: RAW, play: false });
    request.write(pcm(tone(0.1)));
    await reach(bridge, 'u', 'started');
    await sleep(1000);
    const resumedAt = performance.now();
    request.end(pcm(tone(0.6)));
    assert.ok((await reach(bridge, 'u', 'finished')).time - resumedAt > 300);
  });

  test('slows a stream that runs ahead, and frees its sender on stop and on exit', async (t) => {
    const bridge = await mimeBridge(t);
    const stopped = upload(bridge, { format: RAW, utterance_id: 'ahead' });
    assert.ok((await fill(stopped, 64 << 20)) < 32 << 20);
    await reach(bridge, 'ahead', 'started');
    await bridge.ok('stop');
    assert.equal((await stopped.reply).ok, true);
    await fill(upload(bridge, { format: RAW }), 64 << 20);
    await bridge.stop();
  });

  test('takes a stream far larger than its window', async (t) => {
    const bridge = await mimeBridge(t);
    const request = upload(bridge, { format: 'f64le:48000:8' });
    await assertPlays(bridge, await request.end(Buffer.alloc(48000 * 64 * 5)).reply, 5000);
  });

  test('holds the queue to 256 MiB, and has room again after stop', async (t) => {
    const bridge = await mimeBridge(t);
    // Ogg cannot be read until its end, so it is never slowed.
    const ogg = await convertAsync(brief, '-f ogg');
    const request = upload(bridge, { utterance_id: 'huge' });
    request.write(ogg);
    request.write(Buffer.alloc(257 << 20));
    assert.equal((await request.reply).error.code, 'queue_full');
    await reach(bridge, 'huge', 'failed');
    const audio = brief.toString('base64');
    await until('room', async () => (await bridge.request('speak', { audio })).ok);
  });

  test('refuses what is not audio, and changes nothing', async (t) => {
    const bridge = await mimeBridge(t);
    await bridge.ok('mouth', { envelope: Array(99).fill(1), fps: 1, utterance_id: 'long' });
    const tooLong = Buffer.alloc(1801 * 1000).toString('base64');
    for (const [code, fields] of [
      ['not_audio', { audio: btoa('no sound at all') }],
      ['not_audio', { audio: '' }],
      ['bad_field', { audio: '*** ***' }],
      ['bad_field', { url: 'ftp://127.0.0.1/a.wav' }],
      ['bad_field', { url: pathToFileURL(bridge.write('a.wav', brief)).href }],
      ['bad_field', { url: bridge.url, path: 'a.wav' }],
      ['bad_field', {}],
      ['bad_format', { url: bridge.url, format: 'pcm' }],
      ['too_large', { audio: tooLong, format: 'u8:1000:1' }],
      ['no_tts', { text: 'Hello' }],
    ]) {
      assert.equal((await bridge.request('speak', { ...fields, interrupt: true })).error?.code, code);
    }
    const reply = await upload(bridge, { interrupt: true }).end('<html>Not found</html>').reply;
    assert.deepEqual([reply.status, reply.error.code], [400, 'not_audio']);
    const foreign = await upload(bridge, {}, { Origin: 'https://example.com' }).end(brief).reply;
    assert.equal(foreign.status, 403);
    assert.deepEqual(bridge.client.phases('long'), ['queued', 'started']);
  });

  test('refuses an MP3 past 30 minutes at once, even one of joined files, and takes one just within', async (t) => {
    const bridge = await mimeBridge(t);
    const part = await convertAsync(wav(tone(0.5)), '-af apad=whole_dur=9.7 -ar 16000 -b:a 16k -f mp3');
    const joined = (count) => Buffer.concat(Array(count).fill(part));
    const { utterance_id } = await bridge.ok('speak', { path: bridge.write('within.mp3', joined(183)) });
    await reach(bridge, utterance_id, 'started');
    for (const fields of [{ path: bridge.write('past.mp3', joined(186)) }, { audio: joined(186).toString('base64') }]) {
      const { error } = await bridge.request('speak', { ...fields, interrupt: true });
      assert.match(`${error?.code}: ${error?.message}`, /^too_large: .*30 minutes/);
    }
    assert.deepEqual(bridge.client.phases(utterance_id), ['queued', 'started']);
  });

  test('fetches a URL through redirects and past a proxy, and says what went wrong', async (t) => {
    const proxy = await serve(t, (request, response) => response.writeHead(502).end());
    const bridge = await mimeBridge(t, { http_proxy: proxy.url, ALL_PROXY: proxy.url });
    const redirect = (to) => (response) => response.writeHead(302, { Location: to() }).end();
    const routes = {
      '/a%20line.wav': (response) => response.end(brief),
      '/moved': redirect(() => `${server.url.replace('127.0.0.1', 'localhost')}/a%20line.wav`),
      '/to-file': redirect(() => pathToFileURL(bridge.write('a.wav', brief)).href),
      '/to-ftp': redirect(() => server.url.replace('http', 'ftp')),
      '/gone?key=secret': (response) => response.writeHead(404).end('no such line'),
      '/page': (response) => response.end('<html>Log in first</html>'),
      '/cut': (response) => response.write(brief, () => response.destroy()),
    };
    const server = await serve(t, (request, response) => routes[request.url](response));
    const speak = (path) => bridge.ok('speak', { url: server.url + path, utterance_id: path.slice(0, 7) });
    await assertPlays(bridge, await speak('/a line.wav'), 200);
    await assertPlays(bridge, await speak('/moved'), 200);
    for (const [path, pattern] of Object.entries({
      // The libcurl for Windows is built without these two, and does not know their names.
      '/to-file': isWine ? /^fetch_failed.*illegal format/ : /^fetch_failed.*"file" not supported/,
      '/to-ftp': isWine ? /^fetch_failed.*Unsupported URL scheme/ : /^fetch_failed.*"ftp" not supported/,
      '/gone?key=secret': /^fetch_failed.*gone" answered 404: no such line/,
      '/page': /^not_audio/,
      '/cut': /^fetch_failed.*broke off/,
    })) {
      const { error } = await reach(bridge, (await speak(path)).utterance_id, 'failed');
      assert.match(`${error.code} ${error.message}`, pattern);
    }
    assert.equal(proxy.requests.length, 0);
    assert.match((await bridge.command(['speak', `${server.url}/moved`, '--wait'])).stdout, /finished after 0.2/);
  });

  test('streams standard input, by the socket and by the port', async (t) => {
    const bridge = await mimeBridge(t);
    const text = 'Grüße & 100% +1';
    for (const address of [[], ['--port', `${bridge.port}`]]) {
      bridge.client.events.length = 0;
      const child = bridge.spawn(['speak', '-', '--format', RAW, '--text', text, '--wait', '--json', ...address]);
      child.stdin.write(pcm(tone(0.2)));
      await bridge.client.untilEvent({ phase: 'started' });
      child.stdin.end(pcm(tone(0.2)));
      const { played_ms, heard } = JSON.parse((await child.finished).stdout);
      assert.deepEqual([played_ms, heard], [400, text]);
    }
    for (const input of ['', '{"error":"no credit"}']) {
      const { code, stderr } = await bridge.command(['speak', '-'], { input });
      assert.equal(code, 1);
      assert.match(stderr, /is empty|is not audio/);
    }
    bridge.client.events.length = 0;
    const child = bridge.spawn(['speak', '-']);
    child.stdin.write(wav(tone(5), { dataSize: 0 }));
    await bridge.client.untilEvent({ phase: 'started' });
    const exited = once(child, 'exit');
    await bridge.ok('stop');
    assert.equal((await exited)[0], 0, child.output.stderr);
  });
});
