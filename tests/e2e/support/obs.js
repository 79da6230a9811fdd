// A real OBS, judged by its pixels.
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { OBSWebSocket, RequestBatchExecutionType } from 'obs-websocket-js/json';
import { PNG } from 'pngjs';
import { Bridge, freePort, ROOT } from './bridge.js';
import { startPathRelay } from './obs-relay.js';
import { until } from './wait.js';
import { isWine } from './wine.js';

export const ffmpeg = async (...args) => {
  const options = { encoding: 'buffer', maxBuffer: 1 << 28 };
  return (await promisify(execFile)('ffmpeg', ['-v', 'error', ...args], options)).stdout;
};

const COLOURS = {
  red: [255, 0, 0],
  green: [0, 255, 0],
  blue: [0, 0, 255],
  yellow: [255, 255, 0],
  cyan: [0, 255, 255],
  magenta: [255, 0, 255],
  white: [255, 255, 255],
  blank: [0, 0, 0],
};

function colourName(rgb) {
  const isLike = (colour) => colour.every((value, i) => value > 127 === rgb[i] > 127);
  return Object.keys(COLOURS).find((name) => isLike(COLOURS[name]));
}

/** The colour at a point, given as shares of the width and height. */
export function colourAt(png, [x, y] = [0.5, 0.5]) {
  const at = 4 * (Math.floor(y * png.height) * png.width + Math.floor(x * png.width));
  return png.data[at + 3] < 128 ? 'blank' : colourName(png.data.subarray(at));
}

/** The box around everything that is drawn, in pixels. */
export function boxOf({ width, height, data }) {
  const box = { left: width, top: height, right: 0, bottom: 0 };
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i + 3] < 128) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x + 1);
    box.bottom = Math.max(box.bottom, y + 1);
  }
  return box;
}

/** A square PNG of one colour. */
export function picture(colour, size = 64) {
  const png = new PNG({ width: size, height: size });
  png.data.fill(Buffer.from([...COLOURS[colour], 255]));
  return PNG.sync.write(png, { filterType: 2 });
}

/** An envelope that holds one level. */
export const hold = (level, seconds = 60) => Array(seconds * 30).fill(level);
/** An envelope that opens and shuts the mouth five times a second. */
export const chatter = (seconds) => hold(0, seconds).map((_, i) => (i % 6 < 3 ? 0.6 : 0));

export class Obs {
  password = randomBytes(12).toString('hex');
  #scenes = 0;
  #ownPort;

  /** An OBS that is set up but not running. Call `dispose` afterwards. */
  static async create() {
    const obs = new Obs();
    obs.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'obs-'));
    obs.port = await freePort();
    obs.#ownPort = isWine ? await freePort() : obs.port;
    return obs;
  }

  /** Runs it, with the scenes that it had when it last quit. */
  async start() {
    this.rig = spawn(path.join(ROOT, 'tests/rigs/start-obs.sh'), [this.folder, this.#ownPort], {
      env: { ...process.env, OBS_PASSWORD: this.password },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.exited = once(this.rig, 'exit');
    this.rig.stdout.on('data', (text) => (this.pid = Number(text)));
    await until('OBS to start', () => this.#connect(), { timeout: 90000, interval: 100 });
    if (isWine) this.exited.then(await startPathRelay(this.port, this.#ownPort));
    return this;
  }

  async #connect() {
    if (this.rig.exitCode !== null) throw new Error(`OBS did not start\n${this.log}`);
    this.client = new OBSWebSocket();
    try {
      await this.client.connect(`ws://127.0.0.1:${this.#ownPort}`, this.password);
      if ((await this.call('GetSceneList')).currentProgramSceneName) return true;
    } catch {
      // It is not listening, or not ready, yet.
    }
    await this.client.disconnect();
    return false;
  }

  get log() {
    const file = path.join(this.folder, 'obs.log');
    return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  }

  /** Ends it, by default as File > Exit does, and returns its exit status. */
  async quit(signal = 'SIGINT') {
    await this.client.disconnect();
    process.kill(this.pid, signal);
    const hung = setTimeout(() => process.kill(this.pid, 'SIGKILL'), 30000);
    const [status] = await this.exited;
    clearTimeout(hung);
    return status;
  }

  async dispose() {
    if (this.rig?.exitCode === null) await this.quit('SIGTERM');
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  call(type, fields) {
    return this.client.call(type, fields);
  }

  /** The [obs] table that reaches it. */
  get settings() {
    return `[obs]\nport = ${this.port}\npassword = "${this.password}"\n`;
  }

  /** A name that no earlier test has used. */
  freshName(prefix) {
    return `${prefix} ${++this.#scenes}`;
  }

  /** Makes an empty scene and puts it on air. */
  async goLive() {
    const sceneName = this.freshName('Live');
    await this.call('CreateScene', { sceneName });
    await this.call('SetCurrentProgramScene', { sceneName });
    const current = async () => (await this.call('GetSceneList')).currentProgramSceneName;
    await until('the scene to go live', async () => (await current()) === sceneName);
    return sceneName;
  }

  async items(sceneName) {
    return (await this.call('GetSceneItemList', { sceneName })).sceneItems;
  }

  /**
   * Null while there is no such source, or it has no size. It is taken between frames, as a plain
   * request could see half of a batch, which no viewer does.
   */
  async screenshot(sourceName) {
    const request = { requestType: 'GetSourceScreenshot', requestData: { sourceName, imageFormat: 'png' } };
    const [reply] = await this.client.callBatch([request], { executionType: RequestBatchExecutionType.SerialFrame });
    if (!reply.requestStatus.result) return null;
    return PNG.sync.read(Buffer.from(reply.responseData.imageData.split(',')[1], 'base64'));
  }

  async colour(sourceName, point) {
    const png = await this.screenshot(sourceName);
    return png && colourAt(png, point);
  }

  untilColour(sourceName, colour, point, options) {
    const probe = async () => (await this.colour(sourceName, point)) === colour;
    return until(`${sourceName} to be ${colour}`, probe, options);
  }

  async drawnBox(sourceName) {
    return boxOf(await this.screenshot(sourceName));
  }

  /** Records what is on air during `action`, and returns each frame's colour at a point. */
  async record([x, y], action) {
    const isActive = async () => (await this.call('GetRecordStatus')).outputActive;
    await this.call('StartRecord');
    await until('the recording to start', isActive);
    await action();
    const { outputPath } = await this.call('StopRecord');
    await until('the recording to end', async () => !(await isActive()));
    const filter = `crop=2:2:iw*${x}:ih*${y},scale=1:1,format=rgb24`;
    const rgb = await ffmpeg('-i', outputPath, '-vf', filter, '-f', 'rawvideo', '-');
    fs.rmSync(outputPath);
    return Array.from({ length: rgb.length / 3 }, (_, i) => colourName(rgb.subarray(3 * i)));
  }
}

/** Where `obs setup` puts a square picture. */
export const PLACED = [0.8, 0.7];

/**
 * A bridge, not yet running, whose folder `art` holds `pictures`: colours or contents by file
 * name. Unless `table` says otherwise, it fills a new scene, named in its `scene`.
 */
export async function pictureBridge(t, obs, pictures, { table, extra = '', life = false, killable } = {}) {
  const bridge = await Bridge.create(t, { killable });
  for (const [name, look] of Object.entries(pictures)) {
    bridge.write(`art/${name}`, typeof look === 'string' ? picture(look) : look);
  }
  bridge.scene = obs.freshName('Avatar');
  bridge.settings =
    `${obs.settings}[life]\nenabled = ${life}\nseed = 7\n[pictures]\nfolder = "art"\n` +
    `[png_obs]\n${table ?? `scene = "${bridge.scene}"`}\n${extra}\n`;
  bridge.writeSettings(bridge.settings);
  return bridge;
}
