// A bridge on air with every output at once, and a bot that never stops talking.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Bridge, freePort } from '../bridge.js';
import { Obs, picture } from '../obs.js';
import { startSound, tone, wav } from '../sound.js';
import { sleep, until } from '../wait.js';
import { FACES, settingsFor } from './faces.js';
import { Room } from './room.js';
import { Studio } from './studio.js';
import { Page, VmcApp } from './viewers.js';

const LINE_SECONDS = 1.2;
const LOG_KEPT = 20000;

/** Makes the user's own sources, and waits until a crash would not lose them. */
async function furnish(obs) {
  const add = (inputName, inputKind) => obs.call('CreateInput', { sceneName: 'Props', inputName, inputKind });
  await obs.call('CreateScene', { sceneName: 'Props' });
  for (const name of ['Caption', 'Sign']) await add(name, 'text_ft2_source_v2');
  for (const { mood } of FACES) {
    await add(mood, 'color_source_v3');
    await obs.call('CreateSourceFilter', { sourceName: 'Sign', filterName: mood, filterKind: 'color_filter_v2' });
  }
  const live = await obs.goLive();
  const file = path.join(obs.folder, '.config/obs-studio/basic/scenes/Untitled.json');
  await until('OBS to save', () => fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes(live));
}

function writeMedia(bridge) {
  for (const { mood, colours, pitch } of FACES) {
    bridge.write(`art/${mood}_idle.png`, picture(colours[0]));
    bridge.write(`art/${mood}_talking.png`, picture(colours[1]));
    const syllables = (second) => (second % 0.4 < 0.3 ? 0.5 : 0);
    bridge.write(`${mood}.wav`, wav(tone(LINE_SECONDS, { pitch, level: syllables })));
  }
  bridge.write('art/idle.png', picture('white'));
}

export class Show {
  page = new Page();
  vmc = new VmcApp();
  room = new Room();
  face = FACES[0];
  /** Counts the changes of face. Each caption names it. */
  take = 0;
  /** Of the settings in force. */
  edition = 0;
  /** The bridge's events, but for its lines', since they were last emptied. */
  events = [];
  linesSpoken = 0;
  #openLines = new Set();
  #isTalking = false;

  /** It ends with test `t`. */
  static async start(t) {
    const show = new Show();
    show.obs = await Obs.create();
    show.studio = new Studio(await freePort());
    t.after(() => show.#dispose());
    [show.sound] = await Promise.all([startSound(t), show.studio.start(), show.vmc.open(), show.obs.start().then(furnish)]);
    show.room.enter(show.sound);
    show.bridge = await Bridge.create(t, { env: show.sound.env });
    writeMedia(show.bridge);
    show.saveSettings(show.nextSettings());
    await show.bridge.start();
    show.bridge.client.socket.on('data', () => show.#takeEvents());
    await show.page.open(show.bridge);
    return show;
  }

  nextSettings(off) {
    return settingsFor(this, ++this.edition, off);
  }

  /** In one step, so that the bridge never sees half a file that no fault asked for. */
  saveSettings(text) {
    const { bridge } = this;
    const control = `[control]\nport = ${bridge.port}\nsocket = "bridge.sock"\n`;
    fs.renameSync(bridge.write('draft.toml', control + text), bridge.settingsPath);
  }

  /** Shows another mood, and cuts in with a line in its voice. */
  async changeFace(chance) {
    this.face = chance.pick(FACES.filter((face) => face !== this.face));
    this.take += 1;
    this.#isTalking = true;
    await Promise.all([this.bridge.ok('show', { mood: this.face.mood }), this.#speak()]);
  }

  /** So that a fault comes in the middle of a line. */
  async resumeTalking() {
    this.#isTalking = true;
    await this.#speak();
    await until('the line to start', async () => (await this.bridge.ok('status')).speaking);
  }

  /** Stops talking, and waits for every line to have ended. */
  async hush() {
    this.#isTalking = false;
    await this.bridge.ok('stop');
    await until('every line to end', () => this.#openLines.size === 0);
  }

  #speak() {
    this.linesSpoken += 1;
    const fields = { path: `${this.face.mood}.wav`, text: `#${this.take}. `.repeat(6), interrupt: true };
    return this.bridge.ok('speak', { ...fields, utterance_id: `said-${this.linesSpoken}` });
  }

  #takeEvents() {
    for (const event of this.bridge.client.events.splice(0)) {
      if (event.event === 'line') this.#followLine(event);
      else this.events.push(event);
    }
  }

  #followLine({ utterance_id: id, phase, error }) {
    if (phase === 'queued') this.#openLines.add(id);
    assert.ok(this.#openLines.has(id), `the line ${id} was ${phase} after its end`);
    if (phase === 'queued' || phase === 'started') return;
    this.#openLines.delete(id);
    if (!id.startsWith('said-')) return;
    assert.notEqual(phase, 'failed', JSON.stringify(error));
    if (this.#isTalking && id === `said-${this.linesSpoken}`) this.#speak();
  }

  /** Keeps the end of the log, unless a sanitizer has written in it. */
  trimLog() {
    const { bridge } = this;
    assert.doesNotMatch(bridge.log, /Sanitizer|runtime error:/, bridge.log);
    bridge.log = bridge.log.slice(-LOG_KEPT);
    bridge.process.output.stderr = '';
  }

  /** How OBS ended, if it has, since a fault can fail because OBS itself crashed. */
  async obituary() {
    const ending = await Promise.race([this.obs.exited, sleep(1000)]);
    return ending ? `OBS ended with status ${ending[0]}:\n${this.obs.log.slice(-2000)}` : '';
  }

  async #dispose() {
    this.#isTalking = false;
    this.page.close();
    this.room.leave();
    if (this.obs.pid && this.obs.rig.exitCode === null) process.kill(this.obs.pid, 'SIGCONT');
    await Promise.all([this.vmc.close(), this.studio.dispose(), this.obs.dispose()]);
  }
}
