// Audio as a chunked POST or from a web server, and other formats made from WAV.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';

/** A request to write audio to. Its `reply` gives the bridge's answer, with the `status`. */
export function upload(bridge, fields = {}, headers = {}) {
  const url = `${bridge.url}/api/speak?${new URLSearchParams(fields)}`;
  const request = http.request(url, { method: 'POST', agent: false, headers });
  request.setNoDelay(true);
  request.flushHeaders();
  request.reply = new Promise((resolve) => {
    request.on('error', (error) => resolve({ error }));
    request.on('response', async (response) => {
      resolve({ status: response.statusCode, ...(await json(response)) });
    });
  });
  return request;
}

const ffmpegArgs = (options) => ['-loglevel', 'error', '-i', '-', ...options.split(' '), '-'];

/** `options` are ffmpeg's, such as '-f mp3'. Through a pipe, so the header has no sizes. */
export function convert(input, options) {
  return execFileSync('ffmpeg', ffmpegArgs(options), { input, maxBuffer: Infinity });
}

/** The same, without holding up the tests and mocks that share this process. */
export async function convertAsync(input, options) {
  const run = promisify(execFile)('ffmpeg', ffmpegArgs(options), { encoding: 'buffer', maxBuffer: Infinity });
  run.child.stdin.on('error', () => {}).end(input);
  return (await run).stdout;
}

/** A web server that ends with test `t`, and keeps its `requests`. */
export async function serve(t, handle) {
  const server = http.createServer(handle).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const requests = [];
  server.on('request', (request) => requests.push(request));
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
