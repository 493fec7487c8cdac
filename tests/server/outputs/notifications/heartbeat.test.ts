import { expect, it, vi } from 'vitest';
import { SECOND } from '../../../support/house';
import { closedAfterTest } from '../../../support/listeners';
import { startReceiver } from '../../../support/receiver';
import { startTestServer } from '../../../support/test-server';

const SOON = { timeout: 30_000 };

it('calls the heartbeat address each minute', async () => {
  const monitor = closedAfterTest(await startReceiver());
  const server = closedAfterTest(
    await startTestServer({ heartbeatUrl: monitor.url, frozenAt: Date.now() }),
  );
  await vi.waitFor(() => expect(monitor.requests).toHaveLength(1), SOON);
  await server.deliver(59 * SECOND);
  await server.anonymous.get('/notifications/vapid-key-public');
  expect(monitor.requests).toHaveLength(1);
  await server.deliver(SECOND);
  await vi.waitFor(() => expect(monitor.requests).toHaveLength(2), SOON);
});

it('signs in to a monitor whose address has a password', async () => {
  const monitor = closedAfterTest(await startReceiver());
  const heartbeatUrl = monitor.url.replace('//', '//farm:p%40ss@');
  closedAfterTest(await startTestServer({ heartbeatUrl }));
  await vi.waitFor(() => expect(monitor.requests).toHaveLength(1), SOON);
  expect(monitor.requests[0]?.headers.authorization).toBe(`Basic ${btoa('farm:p@ss')}`);
});
