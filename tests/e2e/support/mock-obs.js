// As much of obs-websocket 5 as the stage uses, in an OBS that has the Browser source, which
// Debian's lacks.
import { once } from 'node:events';
import { WebSocketServer } from 'ws';

const [NOT_FOUND, EXISTS, UNKNOWN_REQUEST] = [600, 601, 204];

export class MockObs {
  /** By name: { inputKind, inputSettings }. */
  inputs = new Map();
  /** Of its one scene. */
  items = [];
  /** The inputs whose Refresh button was pressed, in order. */
  refreshed = [];
  connections = 0;

  static async start(t, port = 0) {
    const obs = new MockObs();
    obs.server = new WebSocketServer({ host: '127.0.0.1', port });
    obs.server.on('connection', (socket) => obs.#serve(socket));
    t.after(() => {
      obs.hangUp();
      obs.server.close();
    });
    await once(obs.server, 'listening');
    obs.settings = `[obs]\nport = ${obs.server.address().port}\n`;
    return obs;
  }

  hangUp() {
    for (const socket of this.server.clients) socket.terminate();
  }

  announce(eventType) {
    for (const socket of this.server.clients) socket.send(JSON.stringify({ op: 5, d: { eventType } }));
  }

  addBrowser(name, url) {
    this.inputs.set(name, { inputKind: 'browser_source', inputSettings: { url } });
  }

  #serve(socket) {
    this.connections++;
    const send = (op, d) => socket.send(JSON.stringify({ op, d }));
    send(0, { obsWebSocketVersion: '5.1.0', rpcVersion: 1 });
    socket.on('error', () => {});
    socket.on('message', (text) => {
      const { op, d } = JSON.parse(text);
      if (op === 1) return send(2, { negotiatedRpcVersion: 1 });
      const { requestId, requests } = d;
      if (op === 8) return send(9, { requestId, results: requests.map(this.#answer) });
      send(7, this.#answer(d));
    });
  }

  #answer = ({ requestType, requestId, requestData }) => {
    const answer = this.#requests[requestType]?.(requestData) ?? UNKNOWN_REQUEST;
    const result = typeof answer === 'object';
    const requestStatus = { result, code: result ? 100 : answer };
    return { requestType, requestId, requestStatus, responseData: result ? answer : undefined };
  };

  #addItem(sourceName, sceneItemEnabled) {
    const sceneItemId = this.items.length + 1;
    this.items.push({ sourceName, sceneItemId, sceneItemEnabled });
    return { sceneItemId };
  }

  #changeItem = ({ sceneItemId, ...change }) =>
    this.items[sceneItemId - 1] ? Object.assign(this.items[sceneItemId - 1], change) : NOT_FOUND;

  #requests = {
    GetVersion: () => ({ obsVersion: '29.1.3', platform: 'windows' }),
    GetVideoSettings: () => ({ baseWidth: 1280, baseHeight: 720 }),
    GetSceneList: () => ({ currentProgramSceneName: 'Live', scenes: [{ sceneName: 'Live' }] }),
    GetSceneItemList: () => ({ sceneItems: this.items }),
    GetInputKindList: () => ({ inputKinds: ['image_source', 'browser_source'] }),
    GetInputList: ({ inputKind } = {}) => ({
      inputs: [...this.inputs]
        .map(([inputName, input]) => ({ inputName, inputKind: input.inputKind }))
        .filter((input) => !inputKind || input.inputKind === inputKind),
    }),
    GetInputSettings: ({ inputName }) => this.inputs.get(inputName) ?? NOT_FOUND,
    SetInputSettings: ({ inputName, inputSettings }) =>
      this.inputs.has(inputName)
        ? Object.assign(this.inputs.get(inputName).inputSettings, inputSettings)
        : NOT_FOUND,
    CreateInput: ({ inputName, inputKind, inputSettings, sceneItemEnabled }) => {
      if (this.inputs.has(inputName)) return EXISTS;
      this.inputs.set(inputName, { inputKind, inputSettings });
      return this.#addItem(inputName, sceneItemEnabled);
    },
    CreateSceneItem: ({ sourceName, sceneItemEnabled }) =>
      this.inputs.has(sourceName) ? this.#addItem(sourceName, sceneItemEnabled) : NOT_FOUND,
    SetSceneItemTransform: this.#changeItem,
    SetSceneItemEnabled: this.#changeItem,
    PressInputPropertiesButton: ({ inputName, propertyName }) => {
      if (!this.inputs.has(inputName) || propertyName !== 'refreshnocache') return NOT_FOUND;
      this.refreshed.push(inputName);
      return {};
    },
  };
}
