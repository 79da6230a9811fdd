// Every kind of fault. `victims` are the outputs that may notice it. `strike` begins it, and gives
// the function that ends it. It lasts between the two times in `seconds`, and longer if the other
// outputs have not yet shown the new face.
import { until } from '../wait.js';
import { halfLines, halfUploads, halfWebSockets } from './clients.js';

const IN_OBS = ['png_obs', 'caption'];
const IN_STUDIO = ['vtube_studio'];
const IN_ROOM = ['speaker', 'microphone'];
const OPTIONAL = ['vtube_studio', 'caption', 'vmc', 'microphone'];

const BREAKAGES = [
  (text) => `${text}\n[vmc`,
  (text) => text.replace('[stage]', '[stage]\nfps = "fast"'),
  (text) => text.replace('[png_obs]', '[png_obs]\nscenery = 1'),
  (text) => `${text}"obs/visible/Props/sad" = "perhaps"\n`,
];

const freeze = (app) => (show) => {
  show[app].freeze();
  return () => show[app].thaw();
};

function freezeObs({ obs }) {
  process.kill(obs.pid, 'SIGSTOP');
  return () => process.kill(obs.pid, 'SIGCONT');
}

const endObs = (signal) => async ({ obs }) => {
  await obs.quit(signal);
  return () => obs.start();
};

async function killStudio({ studio }) {
  await studio.kill();
  return () => studio.start();
}

async function restartSound(show) {
  await show.sound.start();
  show.room.enter(show.sound);
}

async function killSound(show) {
  await show.sound.kill();
  return () => restartSound(show);
}

function hangSound(show) {
  show.sound.freeze();
  return () => show.sound.kill().then(() => restartSound(show));
}

async function revoke({ studio }) {
  await studio.ask('revoke');
  await until('a popup', () => studio.ask('hasPopup'), { timeout: 5000 });
  return () => studio.ask('allow');
}

async function swapModel({ studio }, chance) {
  await studio.ask('load', null);
  studio.model = chance.pick(['usual', 'akari', 'unusual'].filter((name) => name !== studio.model));
  return () => studio.ask('load', studio.model);
}

/** Saves the file, and waits for the bridge to notice by itself. */
async function save(show, text, applied) {
  const start = show.events.length;
  show.saveSettings(text);
  const isVerdict = (event) => event.event === 'settings' && event.applied === applied;
  await until(`the settings to be ${applied ? 'applied' : 'refused'}`, () => show.events.slice(start).some(isVerdict));
}

const saveGood = (off) => async (show) => {
  await save(show, show.nextSettings(off), true);
  return () => save(show, show.nextSettings(), true);
};

async function saveBroken(show, chance) {
  const text = show.nextSettings();
  show.edition -= 1;
  await save(show, chance.pick(BREAKAGES)(text), false);
  return () => save(show, show.nextSettings(), true);
}

/** Adapters have to stop and start while their apps do not answer. */
async function saveWhileFrozen(show) {
  const thaws = [freezeObs, freeze('studio'), freeze('sound')].map((strike) => strike(show));
  await save(show, show.nextSettings(OPTIONAL), true);
  await save(show, show.nextSettings(), true);
  return () => thaws.forEach((thaw) => thaw());
}

/** Some hang up, and the others reset the connection. */
const drop = (begin) => async ({ bridge }, chance) => {
  const sockets = await begin(bridge, chance);
  return () => {
    for (const socket of sockets) {
      if (chance.between(0, 1) && socket.remotePort) socket.resetAndDestroy();
      else socket.destroy();
    }
  };
};

function closePage({ page, bridge }) {
  page.close();
  return () => page.open(bridge);
}

async function closeVmcApp({ vmc }) {
  await vmc.close();
  return () => vmc.open();
}

// An app "hangs" for longer than the bridge waits for it.
export const FAULTS = [
  { name: 'OBS is killed', victims: IN_OBS, seconds: [0, 8], strike: endObs('SIGKILL') },
  { name: 'OBS quits', victims: IN_OBS, seconds: [0, 8], strike: endObs('SIGINT') },
  { name: 'OBS freezes', victims: IN_OBS, seconds: [1.5, 5], strike: freezeObs },
  { name: 'OBS hangs', victims: IN_OBS, seconds: [11, 20], strike: freezeObs },
  { name: 'VTS is killed', victims: IN_STUDIO, seconds: [1, 8], strike: killStudio },
  { name: 'VTS freezes', victims: IN_STUDIO, seconds: [1.5, 4], strike: freeze('studio') },
  { name: 'VTS hangs', victims: IN_STUDIO, seconds: [6, 12], strike: freeze('studio') },
  { name: 'the token is revoked', victims: IN_STUDIO, seconds: [1, 3], strike: revoke },
  { name: 'the model is swapped', victims: IN_STUDIO, seconds: [1, 3], strike: swapModel },
  { name: 'the sound server is killed', victims: IN_ROOM, seconds: [1, 5], strike: killSound },
  { name: 'the sound server freezes', victims: IN_ROOM, seconds: [1.5, 9], strike: freeze('sound') },
  { name: 'the sound server hangs and dies', victims: IN_ROOM, seconds: [2, 9], strike: hangSound },
  { name: 'the page closes', victims: ['stage'], seconds: [1, 2], strike: closePage },
  { name: 'the page freezes', victims: ['stage'], seconds: [1, 4], strike: freeze('page') },
  { name: 'the VMC app closes', victims: ['vmc'], seconds: [1, 5], strike: closeVmcApp },
  { name: 'good settings', victims: [], seconds: [0, 1], strike: saveGood() },
  { name: 'broken settings', victims: [], seconds: [0, 1], strike: saveBroken },
  { name: 'outputs are turned off', victims: OPTIONAL, seconds: [0, 2], strike: saveGood(OPTIONAL) },
  { name: 'settings while apps are frozen', victims: [...OPTIONAL, 'png_obs', 'speaker'], seconds: [0, 6], strike: saveWhileFrozen },
  { name: 'half a JSON line', victims: [], seconds: [1, 2], strike: drop(halfLines) },
  { name: 'half a WebSocket message', victims: [], seconds: [1, 2], strike: drop(halfWebSockets) },
  { name: 'half an upload', victims: [], seconds: [1, 2], strike: drop(halfUploads) },
];
