// The simulator in a process of its own, for studio.js to command, freeze and kill.
import { MODELS } from '../vts/models.js';
import { Simulator } from '../vts/simulator.js';
import { Flow } from './flow.js';

const flow = new Flow();
const vts = new Simulator();
vts.on('record', (list, entry) => {
  if (list === vts.frames) flow.noteFrame(entry.values.MouthOpen);
  if (list.length > 100) list.shift();
});

const COMMANDS = {
  async start({ port, tokens, model }) {
    Object.assign(vts, { port, tokens: new Map(tokens) });
    vts.puppet.model = MODELS[model];
    await vts.start();
  },
  tokens: () => [...vts.tokens],
  look: () => ({
    expressions: [...vts.puppet.expressions],
    items: [...vts.items.values()].map((item) => item.fileName),
    tint: vts.puppet.tints.get('Face')?.colour.slice(0, 3),
    dial: vts.puppet.value('Dial'),
    hasMouthOpened: flow.hasMouthOpened,
  }),
  forgetMouth: () => flow.forgetMouth(),
  takeGap: () => flow.takeGap(),
  counts: () => ({ connections: vts.connections, popups: vts.popups }),
  revoke() {
    vts.user = 'away';
    vts.revoke();
  },
  hasPopup: () => Boolean(vts.popup),
  allow: () => vts.answerPopup(true),
  load: (model) => vts.loadModel(MODELS[model] ?? null, 0),
};

process.on('disconnect', () => process.exit());
process.on('message', async ({ id, command, argument }) => {
  process.send({ id, result: await COMMANDS[command](argument) });
});
