// Reads each output back from its app. A reader gives what it saw, and what the face calls for.
import { isDeepStrictEqual } from 'node:util';
import { PNG } from 'pngjs';
import { colourAt } from '../obs.js';
import { sleep } from '../wait.js';
import { FACES } from './faces.js';
import { HUM_LEVELS_DB } from './room.js';

const textOf = async (obs, inputName) => (await obs.call('GetInputSettings', { inputName })).inputSettings.text;
const moodOfColour = (colour) => FACES.find(({ colours }) => colours.includes(colour))?.mood ?? colour;

/** By the name that the bridge gives each one. png_obs also carries the look's obs/ bindings. */
const READERS = {
  async vtube_studio({ studio, face }) {
    const look = await studio.ask('look');
    const { expression, item, tint, dial } = face;
    return [
      { ...look, dial: Number(look.dial.toFixed(2)) },
      { expressions: [`${expression}.exp3.json`], items: [item], tint, dial, hasMouthOpened: true },
    ];
  },

  async png_obs({ obs, face: { mood }, edition }) {
    const [colour, sign, items, { filters }] = await Promise.all([
      obs.colour('Avatar'),
      textOf(obs, 'Sign'),
      obs.items('Props'),
      obs.call('GetSourceFilterList', { sourceName: 'Sign' }),
    ]);
    const shown = items.filter((item) => item.sceneItemEnabled && item.inputKind.startsWith('color'));
    const seen = {
      picture: moodOfColour(colour),
      sign,
      props: shown.map((item) => item.sourceName),
      filters: filters.filter((filter) => filter.filterEnabled).map((filter) => filter.filterName),
    };
    return [seen, { picture: mood, sign: `${mood} ${edition}`, props: [mood], filters: [mood] }];
  },

  async caption({ obs, take }) {
    return [(await textOf(obs, 'Caption'))?.split(' ')[0], `#${take}.`];
  },

  async stage({ bridge, page, face: { mood } }) {
    const { face, flow } = page;
    const file = await fetch(`${bridge.url}/stage/files/${face.picture}`, { headers: { Connection: 'close' } });
    const bytes = Buffer.from(await file.arrayBuffer());
    const picture = file.ok && moodOfColour(colourAt(PNG.sync.read(bytes)));
    return [
      { mood: face.mood, picture, hasMouthOpened: flow.hasMouthOpened },
      { mood, picture: mood, hasMouthOpened: true },
    ];
  },

  vmc({ vmc, face }) {
    const shapes = FACES.map(({ shape }) => shape).filter((shape) => vmc.shapes[shape] > 0.05);
    return [
      { shapes, hasMouthOpened: vmc.flow.hasMouthOpened },
      { shapes: [face.shape], hasMouthOpened: true },
    ];
  },

  speaker({ room, face }) {
    return [FACES.find(({ pitch }) => Math.abs(pitch - room.pitch) < 90)?.mood ?? room.pitch, face.mood];
  },

  async microphone({ bridge }, levelsHeard) {
    const { microphone } = await bridge.ok('status');
    const level = HUM_LEVELS_DB.find((db) => Math.abs(db - microphone.level_db) < 2);
    if (level) levelsHeard.add(level);
    return [{ followsHum: levelsHeard.size > 1 }, { followsHum: true }];
  },
};

export const OUTPUTS = Object.keys(READERS);

async function untilRight(show, name, deadline) {
  const memory = new Set();
  for (;;) {
    const isLastLook = performance.now() > deadline;
    const [seen, wanted] = await READERS[name](show, memory);
    const status = await show.bridge.ok('status');
    const { link, detail } = status.adapters[name] ?? status[name] ?? {};
    if (isDeepStrictEqual(seen, wanted) && link === 'connected') return;
    if (isLastLook) {
      throw new Error(`${name} (${link}: ${detail}) shows ${JSON.stringify(seen)}, not ${JSON.stringify(wanted)}`);
    }
    await sleep(100);
  }
}

/** Waits for these outputs to show the face and a moving mouth, and returns how many ms it took. */
export async function untilShown(show, names, limit) {
  const start = performance.now();
  show.room.pitch = 0;
  show.page.flow.forgetMouth();
  show.vmc.flow.forgetMouth();
  if (names.includes('vtube_studio')) await show.studio.ask('forgetMouth');
  await Promise.all(names.map((name) => untilRight(show, name, start + limit)));
  return performance.now() - start;
}

/** For those of them that get a steady stream, the longest gap in ms since the last call. */
export async function takeGaps({ studio, page, vmc }) {
  return { vtube_studio: await studio.ask('takeGap'), stage: page.flow.takeGap(), vmc: vmc.flow.takeGap() };
}
