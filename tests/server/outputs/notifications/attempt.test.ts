import { getEventListeners } from 'node:events';
import { expect, it } from 'vitest';
import { orFailure } from '../../../../src/server/outputs/notifications/channels/attempt';

it('leaves nothing on the signal that a backlog shares, and still ends when it aborts', async () => {
  const abort = new AbortController();
  const attempt = (work: () => Promise<unknown>) => orFailure({} as never, abort.signal, work);

  expect(await attempt(async () => 'sent')).toBe('sent');
  expect(getEventListeners(abort.signal, 'abort')).toEqual([]);

  const hanging = attempt(() => new Promise(() => {}));
  abort.abort();
  expect(await hanging).toEqual({ problem: 'no_answer' });
});
