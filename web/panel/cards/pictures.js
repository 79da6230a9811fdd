// Dropping in pictures, and correcting their moods and roles.
import { ask } from '../bridge.js';
import { capitalised, fill, h } from '../dom.js';
import { dropZone } from '../drop.js';
import { STATES } from '../names.js';
import { coalesced, state, watch } from '../store.js';
import { addPictures } from '../uploads.js';
import { Card, offer } from '../widgets.js';

/** @typedef {import('../uploads.js').Picture} Picture */

const ROLES = [
  ['', 'Not used'],
  ['idle', 'Quiet'],
  ['talking', 'Talking'],
  ['talking_closed', 'Between words'],
  ['blink', 'Blinking'],
  ['talking_blink', 'Talking, blinking'],
  ['loud', 'Shouting'],
  ...[...'aiueo'].map((vowel) => [vowel, `Vowel ${vowel.toUpperCase()}`]),
];

/** By key. @type {Map<string, Promise<string>>} */
const addresses = new Map();

/** @param {Picture} picture */
function thumbnail({ key, name }) {
  const view = /\.(webm|mov|mp4|mkv)$/i.test(name)
    ? h('video', { muted: true })
    : h('img', { alt: '' });
  const address =
    addresses.get(key) ??
    ask('read_picture', { key }).then(async ({ data }) => {
      const response = await fetch(`data:application/octet-stream;base64,${data}`);
      return URL.createObjectURL(await response.blob());
    });
  addresses.set(key, address);
  address.then(
    (src) => (view.src = src),
    () => addresses.delete(key),
  );
  return view;
}

/** The picture that has the role already gets this one's old role in exchange.
 * @param {Picture} picture @param {string} mood @param {string} role @param {Picture[]} all */
function recast(picture, mood, role, all) {
  const holder = all.find(
    (other) => other.mood?.toLowerCase() === mood.toLowerCase() && other.role === role,
  );
  const vacated = picture.role && { mood: picture.mood, role: picture.role, key: holder?.key };
  const taken = role && { mood, role, key: picture.key };
  return ask('assign_pictures', { assignments: [vacated, taken].filter(Boolean) });
}

/** @param {Card} card @param {Picture} picture @param {Picture[]} all */
function tile(card, picture, all) {
  /** @type {string[]} */
  const moods = [...(state.list?.moods ?? []), ...STATES.slice(1)];
  const mood = h('select', { 'aria-label': `Mood of ${picture.name}` });
  const role = h('select', { 'aria-label': `Role of ${picture.name}` });
  offer(
    mood,
    moods.map((name) => [name, capitalised(name)]),
    picture.mood ?? 'neutral',
  );
  offer(role, ROLES, picture.role ?? '');
  mood.onchange = role.onchange = () => {
    if (picture.role || role.value)
      card.attempt(() => recast(picture, mood.value, role.value, all));
  };
  return h(
    'li',
    { className: picture.role ? '' : 'unused' },
    thumbnail(picture),
    h('span', { title: picture.name }, picture.name),
    mood,
    role,
  );
}

export function picturesCard() {
  const card = new Card('Your pictures');
  const tiles = h('ul', { className: 'tiles' });
  const toggle = card.toggle('Use these instead of the built-in character', 'pictures');
  /** @type {Picture[]} */
  let pictures = [];
  let drawn = '';
  const draw = async () => {
    ({ pictures } = await ask('pictures'));
    const look = JSON.stringify([pictures, state.list?.moods]);
    if (look === drawn) return;
    drawn = look;
    toggle.hidden = pictures.length === 0;
    fill(tiles, ...pictures.map((picture) => tile(card, picture, pictures)));
  };
  watch(
    () =>
      state.page === 'pictures' && state.settings ? [state.revision, state.list?.moods] : undefined,
    coalesced(() => draw().catch((error) => card.tell(error.message, 'broken'))),
  );
  const add = (/** @type {File[]} */ files) => {
    if (files.length === 0) return;
    card.attempt(() => {
      card.tell('Adding…', 'untested');
      return addPictures(files, pictures);
    });
  };
  const zone = dropZone(add, {
    what: 'pictures',
    accept: 'image/*,video/*',
    advice: 'Names such as `idle.png`, `talking.png` and `happy_blink.png` sort themselves.',
  });
  return card.with(zone, toggle, tiles);
}
