// The OBS password, and putting the avatar into the current scene.
import { ask, Refusal } from '../bridge.js';
import { h } from '../dom.js';
import { configure, state, watch } from '../store.js';
import { Card, field, hint, offer, row } from '../widgets.js';

const WAYS = [
  ['browser', 'A browser source (smoothest)'],
  ['images', 'Image and text sources (needs no browser)'],
];

/** In place of the bridge's own, which speak of the settings file. @type {Record<string, string>} */
const REMEDIES = {
  obs_password:
    'OBS did not accept the password. Copy it again from Show Connect Info, and paste it above.',
  obs_no_browser: 'This OBS has no browser source. Add it as image and text sources instead.',
};

const currentWay = () =>
  state.settings ? (state.settings.png_obs.enabled ? 'images' : 'browser') : undefined;

/** Captions follow the avatar, if they are on show. @param {string} way */
function changesFor(way) {
  if (way === currentWay()) return {};
  const isBrowser = way === 'browser';
  const hasCaptions = ['stage', 'obs'].includes(state.settings?.caption.backend);
  return {
    png_obs: { enabled: !isBrowser },
    ...(isBrowser && { stage: { enabled: true } }),
    ...(hasCaptions && { caption: { backend: isBrowser ? 'stage' : 'obs' } }),
  };
}

async function addToScene() {
  try {
    const { done } = await ask('obs_setup');
    return done.join(' ');
  } catch (error) {
    const remedy = error instanceof Refusal && REMEDIES[error.code];
    throw remedy ? new Error(remedy, { cause: error }) : error;
  }
}

export function obsCard() {
  const card = new Card('Add to OBS');
  const password = h('input', { type: 'password', autocomplete: 'off' });
  const host = h('input', { spellcheck: false });
  const port = h('input', { type: 'number', min: 1, max: 65535 });
  const way = h('select');
  watch(
    () => state.settings?.obs.host,
    (value) => (host.value = value),
  );
  watch(
    () => state.settings?.obs.port,
    (value) => (port.value = value),
  );
  watch(
    () => state.settings?.obs.has_password,
    (has) => (password.placeholder = has ? 'Saved' : ''),
  );
  watch(currentWay, (value) => offer(way, WAYS, value));

  const add = card.slowButton(
    'Add to OBS',
    async () => {
      const address = { host: host.value.trim() || '127.0.0.1', port: Number(port.value || 4455) };
      const obs = { ...address, ...(password.value && { password: password.value }) };
      await configure({ obs, ...changesFor(way.value) });
      password.value = '';
      return addToScene();
    },
    { className: 'primary' },
  );
  password.onkeydown = ({ key }) => void (key === 'Enter' && add.click());

  return card.with(
    h(
      'ol',
      { className: 'steps' },
      h(
        'li',
        {},
        'In OBS, open ',
        h('b', {}, 'Tools › WebSocket Server Settings'),
        ', enable the server, and press ',
        h('b', {}, 'Apply'),
        '.',
      ),
      h(
        'li',
        {},
        'Press ',
        h('b', {}, 'Show Connect Info'),
        ', copy the password, and paste it here.',
      ),
    ),
    row(field('OBS password', password), field('Add it as', way)),
    h(
      'details',
      {},
      h('summary', {}, 'OBS is on another port or computer'),
      row(field('Host', host), field('Port', port)),
      hint('Changing the host forgets the saved password.'),
    ),
    row(add),
  );
}
