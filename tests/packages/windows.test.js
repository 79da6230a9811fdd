// Makes the zip, unpacks it where a user might, and runs it under wine.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';

const FOLDER = fs.mkdtempSync(path.join(os.tmpdir(), 'ダウンロード (1) '));
const PROGRAM = path.join(FOLDER, 'avatar-bridge.exe');
const SYSTEM_DLL = /^(advapi32|bcrypt|crypt32|kernel32|msvcrt|ole32|shell32|shlwapi|user32|winmm|ws2_32)\.dll$/i;

// The harness looks at it as it loads.
process.env.BRIDGE_BINARY = PROGRAM;
const { ROOT } = await import('../e2e/support/bridge.js');
const { assertLibrariesLicensed, read, testContents } = await import('./contents.js');

const run = (program, ...args) => execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 1 << 26 });

before(() => run('unzip', '-q', run('scripts/package', 'windows').trim(), '-d', FOLDER));
after(() => fs.rmSync(FOLDER, { recursive: true }));

testContents('the zip', PROGRAM, FOLDER);

test('it has one program, which needs only DLLs of Windows itself', () => {
  const programs = fs.readdirSync(FOLDER, { recursive: true }).filter((file) => /\.(exe|dll)$/i.test(file));
  assert.deepEqual(programs, ['avatar-bridge.exe']);
  const needed = run('x86_64-w64-mingw32-objdump', '-p', PROGRAM).match(/(?<=DLL Name: )\S+/g);
  assert.deepEqual(needed.filter((name) => !SYSTEM_DLL.test(name)), []);
});

test('it has the licence of every library and runtime that is linked in', (t) =>
  assertLibrariesLicensed(t, PROGRAM, FOLDER, ['libogg', 'libvorbis', 'flac', 'opus', 'mingw-w64', 'gcc']));

test('it has what the LGPL asks for linking it again', () => {
  assert.match(read(FOLDER, 'licenses/relinking.txt'), /source\.tar\.xz/);
  const listed = run('tar', '-tf', path.join(FOLDER, 'licenses/source.tar.xz')).split('\n');
  for (const file of ['bridge/main.c', 'scripts/windows-libs', 'libraries/source/libsndfile/src/sndfile.c',
    'libraries/source/mpg123/src/libmpg123/libmpg123.c']) {
    assert.ok(listed.includes(`avatar-bridge/${file}`), file);
  }
});
