// Lets the same tests run the Windows program, when BRIDGE_BINARY ends in .exe.
import { execFile, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { until } from './wait.js';

export const isWine = process.env.BRIDGE_BINARY?.endsWith('.exe') ?? false;

/** The options of a test that cannot run against the Windows program. */
export const notOnWindows = (reason) => ({ skip: isWine && reason });

/** An absolute path as the bridge's system spells it. Any other value stays as it is. */
export function nativePath(file) {
  return isWine && file?.startsWith?.('/') ? `Z:${file.replaceAll('/', '\\')}` : file;
}

/** A path that the bridge wrote, as the tests can open it. */
export const hostPath = (file) => (isWine ? file.replace(/^Z:/, '').replaceAll('\\', '/') : file);

const RIGS = fileURLToPath(new URL('../../rigs', import.meta.url));
export const WINE = path.join(RIGS, 'wine.sh');
const SETTINGS = {
  LC_ALL: 'C.UTF-8',
  WINEDEBUG: process.env.WINEDEBUG ?? '-all',
  // No .NET, browser engine, debugger or desktop menus, and no way to sound but PulseAudio.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winedbg.exe,winemenubuilder.exe,winealsa.drv,wineoss.drv=',
};

/** Starts a wine that lasts as long as this process. Gives the variables that lead a program to it. */
export async function startOwnWine() {
  const prefix = fs.mkdtempSync(path.join(os.tmpdir(), 'prefix-'));
  const { PATH, HOME, XDG_CACHE_HOME } = process.env;
  const env = { ...SETTINGS, WINEPREFIX: prefix, TMPDIR: prefix };
  // Detached, so that it can still tidy up when this process is killed along with its group.
  const options = { env: { PATH, HOME, XDG_CACHE_HOME, ...env }, detached: true };
  const rig = spawn(path.join(RIGS, 'start-wine.sh'), [prefix], options);
  let output = '';
  for (const stream of [rig.stdout, rig.stderr]) stream.on('data', (text) => (output += text));
  for (const handle of [rig, ...rig.stdio]) handle.unref();
  const isReady = () => {
    if (rig.exitCode !== null) throw new Error(`wine did not start: ${output}`);
    return output.includes('READY\n');
  };
  await until('wine', isReady, { timeout: 240000 });
  return env;
}

let launched;

/** The same for the wine that this process's tests share. */
export function startWine() {
  return (launched ??= startOwnWine());
}

/**
 * wine starts its helpers from the first program that needs them, and one that outlives the program
 * holds its pipes open. What the program wrote is read long before they are given up.
 */
export function closePipesAfterExit(child) {
  child.once('exit', () => setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), 3000).unref());
}

/** Ends the wine that `env` leads to, with every program and socket in it. */
export async function endWine(env) {
  for (const step of ['--kill', '--wait']) await promisify(execFile)('wineserver', [step], { env });
}

const compile = (name, ...words) =>
  promisify(execFile)('x86_64-w64-mingw32-gcc-posix', [path.join(RIGS, 'windows', name), ...words]);

/** Runs `reg` in the shared wine. */
export async function registry(...words) {
  const env = { PATH: process.env.PATH, ...(await startWine()) };
  return (await promisify(execFile)(WINE, ['reg', ...words], { env })).stdout;
}

/** Puts tests/rigs/windows/strict_wasapi.c before the shared wine's sound devices. */
export async function makeWasapiStrict() {
  const library = path.join((await startWine()).WINEPREFIX, 'strict_wasapi.dll');
  await compile('strict_wasapi.c', '-shared', '-lole32', '-o', library);
  const enumerator = 'HKCR\\CLSID\\{BCDE0395-E52F-467C-8E3D-C4579291692E}\\InprocServer32';
  await registry('add', enumerator, '/ve', '/d', nativePath(library), '/f');
}

/** Builds tests/rigs/windows/voice.c in the bridge's folder, where a command names it ./voice.exe. */
export async function buildVoice(bridge) {
  if (isWine) await compile('voice.c', '-o', bridge.path('voice.exe'));
}
