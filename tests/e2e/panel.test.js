import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { freePort, startBridge } from './support/bridge.js';
import { MockObs } from './support/mock-obs.js';
import { picture } from './support/obs.js';
import { card, goTo, openPanel, press, savedText, untilShown } from './support/panel.js';
import { startSound, tone, wav } from './support/sound.js';
import { connected, hum, prepare, untilExpressions, untilFace } from './support/vts/scene.js';
import { until } from './support/wait.js';
import { buildVoice, isWine } from './support/wine.js';

const untilStatus = (bridge, key, value) =>
  until(`${key} to be ${value}`, async () => (await bridge.ok('status'))[key] === value);

test('without the token the controls work, by keyboard too, and set-up says how to unlock', async (t) => {
  const { vts, bridge } = await connected(t, { settings: '[caption]\nbackend = "silent"' });
  const page = await openPanel(t, bridge, { token: null });
  await page.getByRole('button', { name: 'Happy', exact: true }).focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await untilStatus(bridge, 'mood', 'sad');
  await page
    .getByRole('button', { name: 'Sad', pressed: true })
    .and(page.locator(':focus'))
    .waitFor();
  await press(page, 'Thinking');
  await untilStatus(bridge, 'state', 'thinking');
  await press(page, 'Wave');
  await until('the hotkey', () => vts.hotkeys.length === 1);
  await untilShown(card(page, 'VTube Studio'), /[1-9]\d* frames\/s · \d+ skipped/);

  await page.getByLabel('Test line', { exact: true }).fill('<b>Hello</b> there. '.repeat(40));
  await page.keyboard.press('Enter');
  await untilShown(page, /no voice yet.*\[tts\]/);
  await untilFace(vts, 'a mimed mouth', (face) => face.ParamMouthOpenY > 0.5);
  await until('the text', async () =>
    (await bridge.ok('status')).adapters.caption.rows.join().includes('Hello'),
  );
  await press(page, 'Stop');
  await until('the line to be cut', () =>
    bridge.client.events.some(({ phase }) => phase === 'interrupted'),
  );
  await goTo(page, 'Check-up');
  await untilShown(page.getByRole('listitem', { name: 'Mouth computed' }), 'Works');

  await goTo(page, 'OBS');
  await untilShown(page, 'avatar-bridge panel');
  await page.getByLabel('Token').fill('wrong');
  await press(page, 'Unlock');
  await untilShown(page, /not this bridge’s token/);
  await page.getByLabel('Token').fill(bridge.token);
  await press(page, 'Unlock');
  await card(page, 'Add to OBS').waitFor();
});

test('the preview is the stage, and shows the test line as text', async (t) => {
  const settings = '[life]\nenabled = false\n[stage]\nfps = 10\n[caption]\nbackend = "stage"\n';
  const bridge = await startBridge(t, { settings });
  const page = await openPanel(t, bridge, { token: null, viewport: { width: 320, height: 600 } });
  const preview = page.frameLocator('iframe');
  await preview.locator('#avatar svg').first().waitFor({ state: 'attached' });
  await untilShown(card(page, 'Stage'), 'press Add to OBS');
  await page.getByLabel('Test line', { exact: true }).fill('<i>Hi</i> '.repeat(100));
  await page.keyboard.press('Enter');
  await preview.getByText('Hi').first().waitFor();
  assert.equal(await preview.locator('#caption i').count(), 0);
});

test('the test line uses [tts], and the page outlasts the bridge', async (t) => {
  const command = isWine ? ['./voice.exe', 'keep', 'said', 'play', 'voice.wav'] : ['sh', '-c', 'cat >said; cat voice.wav'];
  const bridge = await startBridge(t, { settings: `[tts]\ncommand = ${JSON.stringify(command)}\n` });
  await buildVoice(bridge);
  bridge.write('voice.wav', wav(tone(0.2)));
  const page = await openPanel(t, bridge);
  await page.getByLabel('Test line', { exact: true }).fill('Good evening');
  await press(page, 'Say');
  await until('the line', () => bridge.client.events.some(({ phase }) => phase === 'finished'));
  assert.equal(fs.readFileSync(bridge.path('said'), 'utf8').trim(), 'Good evening');
  bridge.write('voice.wav', 'not a sound');
  await press(page, 'Say');
  await untilShown(page, 'A line failed');

  await bridge.stop();
  await page.getByRole('alert').waitFor();
  await bridge.start();
  await bridge.ok('show', { mood: 'angry' });
  await page.getByRole('button', { name: 'Angry', pressed: true }).waitFor();
  await page.getByRole('alert').waitFor({ state: 'hidden' });
});

test('the token leaves the address, a deck link works, and every tab fits a dock', async (t) => {
  const { bridge } = await connected(t);
  const page = await openPanel(t, bridge, {
    viewport: { width: 280, height: 600 },
    colorScheme: 'dark',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  assert.equal(page.url(), `${bridge.url}/`);
  await page.reload();
  const tabs = {
    Live: 'Face',
    'Check-up': 'From sound to screen',
    OBS: 'Add to OBS',
    'VTube Studio': 'Moods',
    Pictures: 'Your pictures',
    Sound: 'Speaker',
    'Stream deck': 'Links for a stream deck',
  };
  for (const [tab, title] of Object.entries(tabs)) {
    await goTo(page, tab);
    await card(page, title).waitFor();
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 280, tab);
  }
  await press(page, 'Copy the link for Surprised');
  await untilShown(page, 'Copied');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(!link.includes(bridge.token));
  assert.equal((await fetch(link)).status, 200);
  await untilStatus(bridge, 'mood', 'surprised');
});

test("a look's groups and flags have buttons and deck links", async (t) => {
  const settings = `[look.groups.outfit]
default = "casual"
presets = { casual = {}, "冬 <b>" = {} }
[[look.rules]]
when = "raid"
set = { "pose/smile" = 1 }
`;
  const bridge = await startBridge(t, { settings });
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await openPanel(t, bridge, { permissions });
  const untilPressed = (name, pressed) =>
    card(page, 'Look').getByRole('button', { name, pressed }).waitFor();
  await untilPressed('Casual', true);
  await press(page, '冬 <b>');
  await press(page, 'Raid');
  await untilPressed('冬 <b>', true);
  await untilPressed('Raid', true);
  const { presets, values } = await bridge.ok('look');
  assert.deepEqual([presets.outfit, values], ['冬 <b>', { 'pose/smile': 1 }]);

  await goTo(page, 'Stream deck');
  for (const label of ['Outfit: casual', 'Raid off']) {
    await press(page, `Copy the link for ${label}`);
    await untilShown(page, `Copied the link for ${label}`);
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal((await fetch(link)).status, 200);
  }
  await goTo(page, 'Live');
  await untilPressed('Casual', true);
  await untilPressed('Raid', false);
});

test('VTube Studio is paired, and its moods are proposed, corrected and saved', async (t) => {
  const { vts, bridge } = await prepare(t, { user: 'deny', settings: '# mine\nfps = 30 # slow' });
  await bridge.start();
  const page = await openPanel(t, bridge, { tab: 'VTube Studio' });
  await untilShown(page, 'Refused');
  vts.user = 'allow';
  await press(page, 'Pair');
  const choice = (name) => page.getByLabel(name, { exact: true });
  assert.equal(await choice('Angry expression').inputValue(), 'furious.exp3.json');
  assert.equal(await choice('Sad expression').inputValue(), '泣き顔.exp3.json');
  assert.equal(await choice('Bored expression').inputValue(), '');
  await choice('Happy hotkey').selectOption('Wave');
  await choice('Sad expression').selectOption('');
  await press(page, 'Save moods');
  await untilShown(page, 'Saved.');
  assert.match(savedText(bridge), /# mine\nfps = 30 # slow\n[^]*happy = "Wave"/);
  await bridge.ok('show', { mood: 'angry' });
  await untilExpressions(vts, 'furious.exp3.json');
  await page.reload();
  assert.equal(await choice('Sad expression').inputValue(), '');
});

test('the model is measured, but not while it speaks', async (t) => {
  const { bridge } = await connected(t);
  const page = await openPanel(t, bridge, { tab: 'VTube Studio' });
  await hum(bridge, 60);
  await press(page, 'Measure the model');
  await untilShown(page, 'the avatar is speaking');
  await bridge.ok('stop');
  await press(page, 'Measure the model');
  await untilShown(page, 'Measured “Usual”');
});

test('choosing a browser source moves the avatar and its captions to the stage', async (t) => {
  const obs = await MockObs.start(t);
  const bridge = await startBridge(t, { settings: `${obs.settings}[png_obs]\n[caption]\nbackend = "obs"\n` });
  const page = await openPanel(t, bridge, { tab: 'OBS' });
  await page.getByLabel('Add it as').selectOption('browser');
  await press(page, 'Add to OBS');
  await untilShown(page, 'Added "Avatar Stage"');
  assert.ok(obs.inputs.get('Avatar Stage').inputSettings.url.startsWith(`${bridge.url}/stage`));
  assert.match(savedText(bridge), /\[png_obs\]\nenabled = false[^]*backend = "stage"/);
});

test('an output that the panel cannot set up says where, and leads to no tab', async (t) => {
  const bridge = await startBridge(t, { settings: `[vmc]\nport = ${await freePort()}\n` });
  const vmc = card(await openPanel(t, bridge), 'VMC');
  await vmc.waitFor();
  assert.equal(await vmc.getByRole('link').count(), 0);
  await untilShown(vmc, 'Set up in bridge.toml');
});

test('dropped pictures get roles from their names, which can be corrected', async (t) => {
  const bridge = await startBridge(t);
  const page = await openPanel(t, bridge, { tab: 'Pictures' });
  await card(page, 'Your pictures').waitFor();
  const files = {
    'mia_idle.png': picture('red'),
    'mia_talking.png': picture('green'),
    'mia_smug.png': picture('blue'),
    'notes.png': Buffer.from('words'),
  };
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries)
        transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
  );
  await page.getByText('Drop pictures here').dispatchEvent('drop', { dataTransfer });
  await untilShown(page, /Added 3 pictures.*"notes.png" is not a picture/);
  await until(
    'the guessed mood',
    async () => (await page.getByLabel('Mood of mia_smug.png').inputValue()) === 'smug',
  );
  await page.waitForFunction(() =>
    [...document.querySelectorAll('.tiles img')].every((img) => img.naturalWidth === 64),
  );

  await page.getByLabel('Role of mia_idle.png').selectOption('talking');
  await until('the swap', () => /idle = "pictures\/mia_talking.png"/.test(savedText(bridge)));
  assert.match(savedText(bridge), /talking = "pictures\/mia_idle.png"/);
  await until(
    'the page to follow',
    async () => (await page.getByLabel('Role of mia_talking.png').inputValue()) === 'idle',
  );
  await page.getByLabel('Mood of mia_smug.png').selectOption('happy');
  await until('smug to go', async () => !(await bridge.ok('list')).moods.includes('smug'));
  await page.getByLabel('Use these instead').uncheck();
  await until('them to be off', () => savedText(bridge).includes('enabled = false'));
});

test('a microphone is turned on, and calibrated against its meter', async (t) => {
  const sound = await startSound(t);
  const bridge = await startBridge(t, { env: sound.env });
  const page = await openPanel(t, bridge, { tab: 'Sound' });
  await page.getByLabel('Move the mouth with my voice').check();
  await press(page, 'Calibrate');
  const voices = [];
  for (const [step, level] of [
    [2, 0.05],
    [3, 0.8],
  ]) {
    await untilShown(page, `${step} of 3`);
    voices.push(sound.say(wav(tone(25, { level, pitch: 220 }))));
  }
  await until(
    'the meter',
    async () => (await page.getByRole('meter').getAttribute('aria-valuenow')) > -20,
  );
  await untilShown(page, 'Saved.');
  for (const voice of voices) voice.stop();
  // The status has the new levels only once more sound has come.
  const saved = (key) => Number(savedText(bridge).match(`${key} = (\\S+)`)?.[1]);
  const [talk, shout] = [saved('threshold_db'), saved('loud_db')];
  assert.ok(talk < -35 && shout > -29 && shout < -5, savedText(bridge));
  await until('the levels to apply', async () => {
    const { calibrated, threshold_db, loud_db } = (await bridge.ok('status')).microphone;
    return calibrated && threshold_db === talk && loud_db === shout;
  });
});
