// Each kind of save is traced once, then run again with a kill at each call that touches its file.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { Bridge } from './support/bridge.js';
import { runBehind, traceThread, withTracing } from './support/faults.js';
import { NO_LIFE, prepare } from './support/vts/scene.js';
import { until } from './support/wait.js';

const TRACE = ['-y', '-e', 'trace=/^(open|write|pwrite|ftruncate|fsync|close|rename|unlink|link)'];
const OUTFITS = '[look.groups.outfit]\ndefault = "a"\npresets = { a = {}, b = {}, c = {} }\n';

const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined);
const killAt = (call) => (call ? ['-e', `inject=${call.name}:signal=KILL:when=${call.turn}`] : []);
const drafts = (folder) => fs.readdirSync(folder).filter((name) => name.includes('draft'));

/** The calls that name the file, each with its `turn` among the calls of its name. */
function callsOn(file, trace) {
  const turns = {};
  return [...trace.matchAll(/^(\w+)\(.*/gm)]
    .map(([line, name]) => ({ line, name, turn: (turns[name] = (turns[name] ?? 0) + 1) }))
    .filter(({ line }) => line.includes(`/${file}`));
}

/** `save(call)` saves, with a kill at `call` if there is one, checks the file, and gives the trace. */
async function killAtEachCall(t, file, save) {
  const all = callsOn(file, await save());
  const first = all.findIndex(({ line }) => /O_WRONLY|O_RDWR/.test(line));
  const calls = all.slice(first, all.findLastIndex(({ name }) => name.startsWith('rename')) + 1);
  assert.ok(calls.length >= 5, JSON.stringify(all));
  const saveUntilHit = async (call) => {
    // Waking another thread is a write too, and may shift the count.
    for (let attempt = 0; attempt < 5; attempt++) {
      const last = callsOn(file, await save(call)).at(-1);
      if (last?.name === call.name && last.line.endsWith('= ?')) return;
    }
    assert.fail(`never killed at ${call.line}`);
  };
  await Promise.all(calls.map(saveUntilHit));
  t.diagnostic(`killed at ${calls.map(({ name }) => name).join(', ')}`);
}

/** Traces `thread` until `action` is answered or the bridge is killed, and leaves it dead. */
async function traced(t, bridge, thread, call, action) {
  const strace = await traceThread(t, bridge, thread, [...TRACE, ...killAt(call)]);
  await action().catch((error) => assert.match(error.message, /hung up/));
  await bridge.stop('SIGKILL');
  await strace.ended;
  return strace.text;
}

describe('kill -9 in the middle of a save', { ...withTracing, concurrency: 2 }, () => {
  test('leaves the old tuning or the new', async (t) => {
    const old = { version: 1, 'another model': { yaw: {} } };
    await killAtEachCall(t, 'vts-tuning.json', async (call) => {
      const { bridge } = await prepare(t, { settings: NO_LIFE, latency: [1, 2] });
      const file = bridge.write(`${bridge.stateFolder}/vts-tuning.json`, JSON.stringify(old));
      await (await bridge.start()).untilLink('vtube_studio');
      const trace = await traced(t, bridge, 'vtube_studio', call, () => bridge.ok('vts_tune'));
      const tuning = JSON.parse(read(file));
      assert.deepEqual(tuning['another model'], old['another model']);
      assert.ok(call || Object.keys(tuning).length === 3);
      return trace;
    });
  });

  for (const name of ['control-token', 'deck-token']) {
    test(`leaves a whole ${name} or none, and the next start tidies up`, async (t) => {
      await killAtEachCall(t, name, async (call) => {
        const bridge = await Bridge.create(t);
        const { binary } = bridge;
        const file = path.join(bridge.stateFolder, name);
        // With -D, the child is the bridge itself.
        runBehind(bridge, `strace -D '${[...TRACE, ...killAt(call)].join("' '")}'`);
        const child = bridge.spawn(['run']);
        const isOver = () => child.signalCode || child.output.stderr.includes('listening on');
        await until('the start or the kill', isOver, { timeout: 60000 });
        child.kill('SIGKILL');
        const { stderr } = await child.finished;
        if (read(file) !== undefined) assert.match(read(file), /^[0-9a-f]{32}$/);

        bridge.binary = binary;
        await bridge.start();
        assert.match(read(file), /^[0-9a-f]{32}$/);
        assert.deepEqual(drafts(bridge.stateFolder), []);
        await bridge.stop('SIGKILL');
        return stderr;
      });
    });
  }

  test("leaves VTube Studio's token whole or absent", async (t) => {
    await killAtEachCall(t, 'vts-token.json', async (call) => {
      const { vts, bridge } = await prepare(t, { settings: NO_LIFE, user: 'away' });
      await (await bridge.start()).untilLink('vtube_studio', 'awaiting_approval');
      await until('the popup', () => vts.popup);
      const trace = await traced(t, bridge, 'vtube_studio', call, () => {
        vts.answerPopup(true);
        return bridge.untilLink('vtube_studio');
      });
      const saved = read(path.join(bridge.stateFolder, 'vts-token.json'));
      if (!call || saved !== undefined) assert.ok(vts.tokens.has(JSON.parse(saved).token));
      return trace;
    });
  });

  test('leaves the old selection or the new, and the next save tidies up', async (t) => {
    await killAtEachCall(t, 'selections-', async (call) => {
      const bridge = await (await Bridge.create(t, { settings: OUTFITS })).start();
      const select = (outfit) => bridge.ok('select', { presets: { outfit } });
      await select('b');
      const trace = await traced(t, bridge, 'client', call, () => select('c'));
      await bridge.start();
      assert.match((await bridge.ok('look')).presets.outfit, call ? /^[bc]$/ : /^c$/);
      await select('a');
      assert.deepEqual(drafts(bridge.stateFolder), []);
      await bridge.stop('SIGKILL');
      return trace;
    });
  });

  test('leaves the old settings or the new', async (t) => {
    await killAtEachCall(t, 'bridge.toml', async (call) => {
      const bridge = await (await Bridge.create(t, { settings: '[life]\nenabled = true\n' })).start();
      const old = read(bridge.settingsPath);
      const owner = await bridge.connectOwner();
      await owner.ok('status');
      const change = () => owner.ok('configure', { changes: { life: { enabled: false } } });
      const trace = await traced(t, bridge, 'client', call, change);
      const allowed = [old.replace('true', 'false'), ...(call ? [old] : [])];
      assert.ok(allowed.includes(read(bridge.settingsPath)), read(bridge.settingsPath));
      return trace;
    });
  });
});
