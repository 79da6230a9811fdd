// Three faces that every output shows differently, and the settings that make it so.

/** `colours` are of the idle and the talking picture. `pitch` is of its voice. */
export const FACES = [
  { mood: 'happy', colours: ['red', 'yellow'], expression: 'smile', item: 'hat.png', tint: [255, 0, 0], dial: 0.25, shape: 'Joy', pitch: 200 },
  { mood: 'sad', colours: ['blue', 'cyan'], expression: '泣き顔', item: 'mug.png', tint: [0, 0, 255], dial: 0.5, shape: 'Sorrow', pitch: 400 },
  { mood: 'angry', colours: ['green', 'magenta'], expression: 'furious', item: 'crown.png', tint: [0, 255, 0], dial: 0.75, shape: 'Angry', pitch: 800 },
];

const preset = ({ mood, item, tint, dial }, edition) => `
[look.groups.mood.presets.${mood}]
"obs/text/Sign" = "${mood} ${edition}"
"obs/visible/Props/${mood}" = true
"obs/filter/Sign/${mood}" = true
"vts/item/prop" = "${item}"
"vts/tint/face" = [${tint}]
"vts/parameter/Dial" = ${dial}
`;

/** Each edition differs from the last in settings that apply live. `off` names tables to turn off. */
export function settingsFor({ obs, studio, vmc }, edition, off = []) {
  const table = (name) => `[${name}]\nenabled = ${!off.includes(name)}`;
  const odd = edition % 2;
  return `${obs.settings}
[life]
seed = ${edition}
[pictures]
folder = "art"
[png_obs]
scene = "Avatar"
[stage]
hop = ${1 + odd}
${table('caption')}
backend = "obs"
line_width = ${40 + odd}
${table('vtube_studio')}
port = ${studio.port}
offset_ms = ${odd}
expressions = { ${FACES.map(({ mood, expression }) => `${mood} = "${expression}.exp3.json"`).join(', ')} }
${table('vmc')}
port = ${vmc.port}
offset_ms = ${odd}
${table('microphone')}
threshold_db = ${-50 - odd}
[speaker]
latency_ms = ${100 + odd}
[lipsync]
engine = "rms"
${FACES.map((face) => preset(face, edition)).join('')}`;
}
