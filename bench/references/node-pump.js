// The bridge's job, done well in Node: life and a moving mouth at 60 fps, on absolute deadlines.
//   node node-pump.js PORT TOKEN INPUT...
import { ApiClient } from 'vtubestudio';
import WebSocket from 'ws';

const FRAME_MS = 1000 / 60;
const [port, token, ...inputs] = process.argv.slice(2);

const client = new ApiClient({
  url: `ws://127.0.0.1:${port}`,
  pluginName: 'reference',
  pluginDeveloper: 'bench',
  authTokenGetter: async () => token,
  authTokenSetter: async () => {},
  webSocketFactory: (url) => new WebSocket(url),
});

/** @param {number} seconds */
function valuesAt(seconds) {
  return inputs.map((id, index) => ({ id, value: 0.5 + 0.5 * Math.sin(seconds * (1 + index)) }));
}

client.on('connect', () => {
  const start = performance.now();
  let frame = 0;
  const tick = () => {
    const parameterValues = valuesAt((frame * FRAME_MS) / 1000);
    client.injectParameterData({ faceFound: true, mode: 'set', parameterValues }).catch(console.error);
    frame = Math.max(frame + 1, Math.floor((performance.now() - start) / FRAME_MS));
    setTimeout(tick, start + frame * FRAME_MS - performance.now());
  };
  tick();
});
