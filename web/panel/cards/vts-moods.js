// Maps moods to the model's own expressions and hotkeys.
import { ask } from '../bridge.js';
import { capitalised, fill, h } from '../dom.js';
import { propose } from '../proposal.js';
import { coalesced, configure, state, watch } from '../store.js';
import { Card, hint, offer, row, when } from '../widgets.js';
import { studio } from './vts.js';

/** @typedef {import('../bridge.js').Reply} Reply */
/** @typedef {{ table: string, key: string, saved: string, select: HTMLSelectElement }} Cell */

const COLUMNS = [
  { table: 'expressions', noun: 'expression', id: 'file' },
  { table: 'hotkeys', noun: 'hotkey', id: 'name' },
];

/** A mood that the settings say nothing of starts at the proposal.
 * @param {Reply} model @param {string} mood @param {(typeof COLUMNS)[number]} column @returns {Cell} */
function cellFor(model, mood, { table, noun, id }) {
  const mapped = state.settings?.vtube_studio[table] ?? {};
  const key = Object.keys(mapped).find((name) => name.toLowerCase() === mood.toLowerCase());
  /** @type {Reply[]} */
  const items = model[table];
  const options = items.map((item) => [item[id] || item.id, item.name || item[id] || item.id]);
  // A hotkey that toggles something would undo itself at every other line.
  const fitting = items.filter(({ type }) => !type || type === 'TriggerAnimation');
  const proposal = key
    ? undefined
    : propose(
        mood,
        fitting.map((item) => item[id]),
      );
  const saved = key ? mapped[key] : '';
  const select = h('select', {
    'aria-label': `${capitalised(mood)} ${noun}`,
    className: proposal ? 'proposed' : '',
  });
  offer(select, [['', 'None'], ...options], proposal ?? saved);
  return { table, key: key ?? mood, saved, select };
}

/** A refused proposal is saved as "", so that it is not made again. @param {Cell[]} cells */
async function save(cells) {
  /** @type {Record<string, Record<string, string>>} */
  const changes = { expressions: {}, hotkeys: {} };
  for (const { table, key, saved, select } of cells) {
    if (select.value !== saved || select.className) changes[table][key] = select.value;
  }
  await configure({ vtube_studio: changes });
  return 'Saved.';
}

export function vtsMoodsCard() {
  const card = new Card('Moods');
  const grid = h('div', { className: 'mood-grid' });
  /** @type {Cell[]} */
  let cells = [];
  const draw = async () => {
    const model = await ask('vts_model');
    /** @type {string[]} */
    const moods = state.list?.moods ?? [];
    const rows = moods.map((mood) => COLUMNS.map((column) => cellFor(model, mood, column)));
    cells = rows.flat();
    fill(
      grid,
      h('span'),
      h('h3', {}, 'Expression'),
      h('h3', {}, 'Hotkey'),
      ...moods.flatMap((mood, index) => [
        h('span', {}, capitalised(mood)),
        ...rows[index].map(({ select }) => select),
      ]),
    );
  };
  const isReady = () => state.page === 'vts' && state.settings && studio()?.link === 'connected';
  watch(
    () =>
      isReady() ? [studio().detail, state.list?.moods, state.settings?.vtube_studio] : undefined,
    coalesced(() => draw().catch((error) => card.tell(error.message, 'broken'))),
  );
  return when(
    isReady,
    card.with(
      hint(
        'Highlighted choices are proposed from the model’s own names. A mood’s hotkey plays as a line starts.',
      ),
      grid,
      row(card.slowButton('Save moods', () => save(cells), { className: 'primary' })),
    ),
  );
}
