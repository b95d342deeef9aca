import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { type WebSocket, WebSocketServer } from 'ws';
import { LIMITS } from '../../src/party/limits.ts';
import { Line } from '../../src/party/line.ts';
import { WindUpClock } from '../support/party.ts';
import { PartyPage } from '../support/party-page.ts';

const BULK = 'x'.repeat(50_000);

async function lineToDeafPhone() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const [[socket], phone] = await Promise.all([
    once(server, 'connection'),
    PartyPage.connect(server.address() as { port: number }),
  ]);
  const line = new Line(socket, LIMITS, new WindUpClock(), (run) => run());
  line.owner = { receive() {}, lost() {} };
  phone.socket.pause();
  return { line, phone, socket: socket as WebSocket };
}

test('a phone that stops reading is owed one update, and gets the latest when it reads again', async () => {
  const { line, phone, socket } = await lineToDeafPhone();
  let [step, mostUnread] = [0, 0];
  const update = () => line.update(Buffer.from(JSON.stringify({ type: 'update', step, seq: 0, view: BULK })));
  line.owner = { receive() {}, lost() {}, caughtUp: update };
  // 100 MB in all: far more than the system's own buffers take.
  while (step < 2000) {
    step++;
    update();
    mostUnread = Math.max(mostUnread, socket.bufferedAmount);
    if (step % 2) await new Promise(setImmediate);
  }
  expect(mostUnread).toBeGreaterThan(0);
  expect(mostUnread).toBeLessThan(2 * BULK.length);
  phone.socket.resume();
  await phone.until(() => phone.update?.step === 2000);
});

test('a phone that keeps asking and never reads the answers is dropped', async () => {
  const { line, socket } = await lineToDeafPhone();
  for (let sent = 0; sent < 2000 && line.owner; sent++) {
    line.send({ type: 'refused', reason: BULK });
    expect(socket.bufferedAmount).toBeLessThan(LIMITS.unreadBytes + 2 * BULK.length);
  }
  expect(line.owner).toBeNull();
});
