// A Windows desktop under wine, with console windows to read, type in and close.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { BINARY, ROOT } from './bridge.js';
import { until } from './wait.js';
import { WINE, closePipesAfterExit, isWine, nativePath, startWine } from './wine.js';

export const onlyOnWindows = { skip: !isWine && 'it is about the Windows program' };

class Window {
  constructor(desktop, child, id) {
    Object.assign(this, { desktop, child, id });
  }

  act(name, ...words) {
    return this.desktop.act(name, this.id, ...words);
  }

  /** Its `text`, with wrapped lines joined, and the console's code pages and modes as `state`. */
  async read() {
    const [state, ...rows] = (await this.act('screen')).split(/\r?\n/);
    return { state, text: rows.map((row) => row.replace(/ {2,}$/, '\n')).join('') };
  }

  async untilShown(pattern) {
    let text;
    const probe = async () => pattern.test((text = (await this.read()).text)) && text;
    return until(pattern, probe).catch((error) => assert.fail(`${error.message}\n${text}`));
  }

  enter(line) {
    return this.act('type', `${line}\r`);
  }

  /** Waits for its program to end, and gives the exit status. */
  async untilClosed() {
    await until('the window to close', () => this.child.exitCode !== null);
    return this.child.exitCode;
  }
}

export class Desktop {
  /** Call `dispose` afterwards. */
  static async start() {
    const desktop = new Desktop();
    const options = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '900x600x24'];
    desktop.display = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
    const [number] = await once(desktop.display.stdout, 'data');
    desktop.env = { PATH: process.env.PATH, ...(await startWine()), DISPLAY: `:${Number(number)}` };
    desktop.person = desktop.path('drive_c/person.exe');
    const source = path.join(ROOT, 'tests/rigs/windows/person.c');
    execFileSync('x86_64-w64-mingw32-gcc-posix', [source, '-o', desktop.person]);
    const run = (...words) => execFileSync(WINE, words, { env: desktop.env, stdio: 'ignore' });
    const browser = 'C:\\person.exe browse C:\\browsed.txt "%1"';
    run('reg', 'delete', 'HKCR\\http\\shell\\open', '/f');
    run('reg', 'add', 'HKCR\\http\\shell\\open\\command', '/ve', '/d', browser, '/f');
    return desktop;
  }

  dispose() {
    this.display.kill();
  }

  /** In wine's own folder. */
  path(name) {
    return path.join(this.env.WINEPREFIX, name);
  }

  /** How often the browser was asked to show `url`. */
  timesBrowsed(url) {
    const lines = fs.readFileSync(this.path('drive_c/browsed.txt'), { encoding: 'utf8', flag: 'a+' });
    return lines.split('\n').filter((line) => line === url).length;
  }

  #spawn(words, { env, cwd } = {}) {
    const options = { cwd, env: { ...env, ...this.env }, stdio: ['pipe', 'pipe', 'ignore'] };
    const child = spawn(WINE, [this.person, ...words], options);
    closePipesAfterExit(child);
    child.stdout.setEncoding('utf8');
    return child;
  }

  /** Does one of the acts of person.c, and gives what it printed. */
  async act(...words) {
    const child = this.#spawn(words);
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    const [code] = await once(child, 'close');
    assert.equal(code, 0, `could not ${words.join(' ')}`);
    return output;
  }

  /** Starts an act that lasts. Gives what ends it. */
  async begin(t, ...words) {
    const child = this.#spawn(words);
    const exited = once(child, 'exit');
    const release = () => (child.stdin.end(), exited);
    t.after(release);
    assert.match(`${await Promise.race([once(child.stdout, 'data'), exited])}`, /ready/);
    return release;
  }

  /** Runs `command` in a console of its own, with the bridge's variables. */
  async open(t, bridge, command, cwd = bridge.folder) {
    const child = this.#spawn(['open', command], { env: bridge.env, cwd });
    const [id] = await once(child.stdout, 'data');
    const window = new Window(this, child, id.trim());
    t.after(async () => {
      if (child.exitCode === null) await window.act('close').catch(() => {});
      await window.untilClosed();
    });
    return window;
  }

  doubleClick(t, bridge, { program = BINARY, cwd } = {}) {
    return this.open(t, bridge, `"${nativePath(program)}"`, cwd);
  }

  /** Reading a window joins its console, so let the program see first that it is alone there. */
  untilTitled(pattern) {
    return until(`a window titled ${pattern}`, async () => pattern.test(await this.act('titles')));
  }
}
