// Runs the real binary, each test's in a folder, a home and a port of its own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { connect } from './client.js';
import { until } from './wait.js';
import { WINE, closePipesAfterExit, endWine, isWine, nativePath, startOwnWine, startWine } from './wine.js';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const BINARY = process.env.BRIDGE_BINARY ?? path.join(ROOT, 'build-asan/avatar-bridge');
/** Other people's files, which only some checkouts have beside them. */
export const SHARED = path.join(ROOT, '../shared');
/** True where the tests have a network namespace to themselves. */
export const hasPrivateNetwork = process.env.BRIDGE_PRIVATE_NETWORK === '1';

// Below the ports that the system gives out itself, which anything could take before they are used.
let lastPort = 11000 + randomInt(19000);

/** Never the same one twice. */
export async function freePort() {
  const port = ++lastPort;
  const server = net.createServer().listen(port, '127.0.0.1');
  if (!(await once(server, 'listening').catch(() => false))) return freePort();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** SIGINT reaches a program under wine as Ctrl+C. */
export const QUIT_SIGNAL = isWine ? 'SIGINT' : 'SIGTERM';

/** Windows ends its lines with CRLF, which may arrive in two pieces. */
const plainLines = (text) => (isWine ? text.replace(/\r(?=\n|$)/g, '') : text);

function assertSane(log) {
  assert.doesNotMatch(log, /Sanitizer|runtime error:/, log);
}

export class Bridge {
  /** What the running bridge has written to standard error. */
  log = '';
  #children = new Set();
  #clients = [];
  #hasOwnWine = false;

  /**
   * A bridge that is set up but not running. It is stopped and removed when test `t` ends.
   * Windows closes a killed program's sockets, but wine 8 keeps any that was in the middle of a
   * call. So a `killable` bridge has a wine of its own, which SIGKILL ends too.
   */
  static async create(t, { settings = '', env = {}, binary = BINARY, killable = false } = {}) {
    const bridge = new Bridge();
    bridge.#hasOwnWine = isWine && killable;
    bridge.binary = binary;
    bridge.folder = fs.mkdtempSync(path.join(os.tmpdir(), isWine ? 'bridge- 配信 ' : 'bridge-'));
    bridge.port = await freePort();
    bridge.url = `http://127.0.0.1:${bridge.port}`;
    bridge.socket = bridge.path('bridge.sock');
    bridge.settingsPath = bridge.path('bridge.toml');
    bridge.stateFolder = bridge.path('state/avatar-bridge');
    bridge.configFolder = isWine ? bridge.stateFolder : bridge.path('.config/avatar-bridge');
    bridge.env = {
      PATH: process.env.PATH,
      HOME: bridge.folder,
      XDG_STATE_HOME: bridge.path('state'),
      XDG_RUNTIME_DIR: bridge.folder,
      // No sound device, unless the test brings one.
      ALSA_CONFIG_PATH: bridge.write('alsa.conf', 'pcm.default { type hw; card 31 }\n'),
      PULSE_SERVER: `unix:${bridge.path('no-sound-server')}`,
      JACK_NO_START_SERVER: '1',
      LSAN_OPTIONS: `suppressions=${ROOT}tests/leaks.supp:print_suppressions=0`,
      TSAN_OPTIONS: `suppressions=${ROOT}tests/races.supp`,
      UBSAN_OPTIONS: 'print_stacktrace=1',
      ...(isWine && {
        ...(await (killable ? startOwnWine() : startWine())),
        APPDATA: nativePath(bridge.path('state')),
        USERPROFILE: nativePath(bridge.folder),
      }),
      ...env,
    };
    bridge.writeSettings(settings);
    t.after(() => bridge.#dispose());
    return bridge;
  }

  path(name) {
    return path.resolve(this.folder, name);
  }

  /** Writes a file in the bridge's folder and returns its path. */
  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  /**
   * Saves bridge.toml. Text without a [control] table gets one with this bridge's addresses. Text
   * without a [lipsync] table gets the rms engine, whose answer to a plain tone is exact.
   */
  writeSettings(text) {
    const control = `\n[control]\nport = ${this.port}\nsocket = "bridge.sock"\n`;
    const lipsync = text.includes('[lipsync]') ? '' : '\n[lipsync]\nengine = "rms"\n';
    this.write('bridge.toml', text + (text.includes('[control]') ? '' : control) + lipsync);
  }

  get token() {
    return fs.readFileSync(path.join(this.stateFolder, 'control-token'), 'utf8').trim();
  }

  /** Starts a command in the bridge's folder. `finished` gives its code, stdout and stderr. */
  spawn(args, { env = {}, cwd = this.folder } = {}) {
    const [program, ...words] = [...(isWine ? [WINE] : []), this.binary, ...args.map(nativePath)];
    const variables = { ...this.env, ...env };
    // With no sound server to reach, wine's driver could only crash; see `stop`.
    if (isWine && !variables.PULSE_COOKIE) variables.WINEDLLOVERRIDES += ';winepulse.drv=';
    const child = spawn(program, words, { cwd, env: variables });
    if (isWine) closePipesAfterExit(child);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += plainLines(text)));
    }
    child.stdin.on('error', () => {});
    this.#children.add(child);
    child.output = output;
    child.finished = once(child, 'close').then(([code, signal]) => {
      this.#children.delete(child);
      return { code, signal, ...output };
    });
    return child;
  }

  /** Runs a command to its end. */
  async command(args, { input = '', ...options } = {}) {
    const child = this.spawn(args, options);
    child.stdin.end(input);
    const result = await child.finished;
    assertSane(result.stderr);
    return result;
  }

  /** Runs the bridge, again if need be, and connects `client`, which is subscribed to events. */
  async start(args = ['run']) {
    this.process = this.spawn(args);
    this.process.stderr.on('data', (text) => (this.log += plainLines(text)));
    this.client = await until('the bridge to listen', () => {
      assert.equal(this.process.exitCode, null, this.log);
      return this.connect().catch(() => null);
    });
    await this.client.ok('subscribe');
    return this;
  }

  /** One more JSON-lines client, on the TCP port unless given { path }. */
  async connect(address = { host: '127.0.0.1', port: this.port }) {
    const client = await connect(address);
    this.#clients.push(client);
    return client;
  }

  /** A client that may do everything: on the socket, or with the token where there is none. */
  async connectOwner() {
    if (!isWine) return this.connect({ path: this.socket });
    const client = await this.connect();
    await client.ok('status', { token: this.token });
    return client;
  }

  request(type, fields) {
    return this.client.request(type, fields);
  }

  ok(type, fields) {
    return this.client.ok(type, fields);
  }

  /** Waits for an adapter's link, and returns its status. */
  untilLink(name, link = 'connected', options = undefined) {
    const probe = async () => {
      const adapter = (await this.ok('status')).adapters[name];
      return adapter?.link === link && adapter;
    };
    return until(`${name} to be ${link}`, probe, options).catch((error) => {
      throw new Error(`${error.message}\n${this.log}`);
    });
  }

  untilLogged(pattern) {
    return until(`${pattern} in the log`, () => this.log.match(pattern)).catch((error) => {
      throw new Error(`${error.message}\n${this.log}`);
    });
  }

  /** The log is written by a thread of its own, so it may trail the replies. */
  async assertLogged(text, times = 1) {
    const count = () => this.log.split(text).length - 1;
    await until(`${text} in the log`, () => count() >= times).catch(() => {});
    assert.equal(count(), times, `${text} is in the log ${count()} times:\n${this.log}`);
  }

  /** Ends the bridge. Unless it is killed, it must exit with 0 and no sanitizer report. */
  async stop(signal = QUIT_SIGNAL) {
    const child = this.process;
    if (!child) return;
    this.process = undefined;
    child.kill(signal);
    const hung = setTimeout(() => child.kill('SIGKILL'), 15000);
    const { code, signal: fatal } = await child.finished;
    clearTimeout(hung);
    assertSane(this.log);
    if (signal === 'SIGKILL' && this.#hasOwnWine) {
      await endWine(this.env);
      Object.assign(this.env, await startOwnWine());
    }
    // Wine 8 itself may crash as it ends a thread that is still inside its sound driver. A crash of
    // the program shows as an exit code instead.
    if (isWine && fatal === 'SIGSEGV' && this.env.PULSE_COOKIE) return;
    if (signal !== 'SIGKILL') assert.equal(fatal ?? code, 0, this.log);
  }

  async #dispose() {
    try {
      await this.stop();
    } finally {
      for (const client of this.#clients) client.close();
      for (const child of this.#children) child.kill('SIGKILL');
      fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}

export async function startBridge(t, options) {
  return (await Bridge.create(t, options)).start();
}
