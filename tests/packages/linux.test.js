// Packages and installs a fresh clone, deletes it, and uses what is left. Nothing leaves one
// temporary folder.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { ROOT } from '../e2e/support/bridge.js';
import { assertLibrariesLicensed, read, testContents } from './contents.js';

const FOLDER = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'packages-')));
const at = (...parts) => path.join(FOLDER, ...parts);
const run = (program, args, options) =>
  execFileSync(program, args, { cwd: FOLDER, encoding: 'utf8', stdio: 'pipe', ...options });

const PREFIXES = { 'the .deb': at('deb/usr'), 'the tarball': at('tarball'), 'an install': at('my prefix') };
const LOADED_ON_USE = 'libcurl.so.4';
const programIn = (prefix) => path.join(prefix, 'bin/avatar-bridge');
const docsIn = (prefix) => path.join(prefix, 'share/doc/avatar-bridge');
const neededBy = (file) => [...run('objdump', ['-p', file]).matchAll(/NEEDED +(\S+)/g)].map((match) => match[1]);

/** Through a repository of its own, so that uncommitted work is tested too. */
function cloneCheckout() {
  const git = (...args) => run('git', [`--git-dir=${at('origin.git')}`, `--work-tree=${ROOT}`, ...args], { cwd: ROOT });
  run('git', ['init', '--bare', 'origin.git']);
  git('add', '--all');
  git('-c', 'user.name=test', '-c', 'user.email=test@invalid', '-c', 'commit.gpgsign=false', 'commit', '-m', 'All');
  run('git', ['clone', `file://${at('origin.git')}`, 'clone']);
}

function packageWithBrokenNpm() {
  fs.mkdirSync(at('broken'));
  fs.writeFileSync(at('broken/npm'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = { ...process.env, PATH: `${at('broken')}:${process.env.PATH}` };
  const result = spawnSync(at('clone/scripts/package'), ['linux'], { env, encoding: 'utf8' });
  return { ...result, made: fs.readdirSync(at('clone/dist')) };
}

let refusal;
before(() => {
  cloneCheckout();
  refusal = packageWithBrokenNpm();
  const [deb, tarball] = run(at('clone/scripts/package'), ['linux']).trim().split('\n');
  run('cmake', ['--install', 'clone/build-package', '--prefix', PREFIXES['an install']]);
  run('dpkg-deb', ['--raw-extract', at('clone', deb), 'deb']);
  fs.mkdirSync(at('tarball'));
  run('tar', ['-xf', at('clone', tarball), '--strip-components=1', '-C', 'tarball']);
  for (const name of ['clone', 'origin.git']) fs.rmSync(at(name), { recursive: true });
});
after(() => fs.rmSync(FOLDER, { recursive: true }));

test('no package is made without the 3D libraries', () => {
  assert.equal(refusal.status, 1);
  assert.match(refusal.stderr, /npm failed.*no package is made without the 3D libraries/s);
  assert.deepEqual(refusal.made, []);
});

for (const [name, prefix] of Object.entries(PREFIXES)) testContents(name, programIn(prefix), docsIn(prefix));

test('both packages have the licence of each library that --version names', async (t) => {
  for (const prefix of [PREFIXES['the .deb'], PREFIXES['the tarball']]) {
    await assertLibrariesLicensed(t, programIn(prefix), docsIn(prefix));
  }
});

test('the .deb is stripped, and depends on the package of each library that it loads', () => {
  const program = programIn(PREFIXES['the .deb']);
  assert.doesNotMatch(run('objdump', ['-t', program]), /\bmain\b/);
  const depends = read(at('deb/DEBIAN/control')).match(/^Depends:(.*)/m)[1].split(',').map((part) => part.split(' ')[1]);
  const provided = run('dpkg-query', ['--listfiles', ...depends]).split('\n').map((file) => path.basename(file));
  assert.ok(neededBy(program).length > 10);
  assert.deepEqual([...neededBy(program), LOADED_ON_USE].filter((library) => !provided.includes(library)), []);
});

test('the tarball finds what it carries, and needs only what docs/install.md says', () => {
  const program = programIn(at('tarball'));
  const folder = at('tarball/lib/avatar-bridge');
  const carried = fs.readdirSync(folder);
  const loaded = run('ldd', [program]);
  for (const library of carried) assert.ok(loaded.includes(`${library} => ${at('tarball')}`), loaded);
  const needed = [program, ...carried.map((library) => path.join(folder, library))].flatMap(neededBy)
    .filter((library) => !carried.includes(library) && !/^(ld-|lib(c|m|pthread|gcc_s)\.)/.test(library));
  const promised = read(ROOT, 'docs/install.md').match(/lib[\w+]+\.so\.\d+/g);
  assert.deepEqual(new Set([...needed, LOADED_ON_USE]), new Set(promised));
});

test('the man page is well formed, and explains every command and option as --help does', () => {
  const prefix = PREFIXES['an install'];
  const source = path.join(prefix, 'share/man/man1/avatar-bridge.1');
  assert.equal(run('mandoc', ['-Tlint', '-Wwarning', source]), '');
  const flatten = (text) => text.replace(/.[\b]/g, '').replace(/\s+/g, ' ');
  const page = flatten(run('mandoc', ['-Tascii', '-Owidth=200', source]));
  const help = (...words) => run(programIn(prefix), [...words, '--help']);
  const names = [...help().matchAll(/^ {2}([a-z]+(?: [a-z]+)?) /gm)].map((match) => match[1]);
  assert.ok(names.includes('vts tune'));
  for (const text of [help(), ...names.map((command) => help(...command.split(' ')))]) {
    for (const row of text.match(/^ {2}\S.*/gm)) assert.ok(page.includes(flatten(row)), row);
  }
});

test('each unit starts its own program', () => {
  const startOf = (unit) => read(at(unit, 'systemd/user/avatar-bridge.service')).match(/^ExecStart="(.*)" run$/m)[1];
  assert.equal(startOf('deb/usr/lib'), '/usr/bin/avatar-bridge');
  assert.equal(startOf('tarball/share'), '%h/.local/bin/avatar-bridge');
  assert.equal(startOf('my prefix/share'), programIn(PREFIXES['an install']));
});

test('systemd accepts the unit', { skip: Boolean(spawnSync('systemd-analyze', ['--version']).error) }, () => {
  const unit = at('my prefix/share/systemd/user/avatar-bridge.service');
  const env = { PATH: process.env.PATH, HOME: FOLDER, XDG_RUNTIME_DIR: FOLDER };
  const { status, stderr } = spawnSync('systemd-analyze', ['--user', '--man=no', 'verify', unit], { env, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /avatar-bridge/);
});
