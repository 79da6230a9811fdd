import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startBridge } from './support/bridge.js';
import { TRANSPORTS } from './support/transports.js';
import { until } from './support/wait.js';
import { openWire, socketOf } from './support/wire.js';

const statusOfSize = (id, size) => Buffer.from(`${`{"id":${id},"type":"status"`.padEnd(size - 1)}}`);
const large = statusOfSize(1, 32 << 20);

for (const name of ['lines', 'websocket', 'http']) {
  test(`large messages share one budget, and small ones need none (${name})`, async (t) => {
    const bridge = await startBridge(t);
    const send = await TRANSPORTS[name](t, bridge, 'status');
    const hoarders = [];
    for (let i = 0; i < 8; i++) {
      const { socket } = await openWire(t, socketOf(bridge));
      await new Promise((sent) => socket.write(large.subarray(0, -1e6), sent));
      hoarders.push(socket);
    }
    const refusal = await send(large);
    assert.deepEqual([refusal.id, refusal.error.code], [1, 'busy']);
    assert.match(refusal.error.message, /256 MiB/);
    assert.ok((await send(statusOfSize(2, 100000))).ok);

    for (const socket of hoarders) socket.destroy();
    await until('room again', async () => (await send(large)).ok, { timeout: 60000 });
  });
}
