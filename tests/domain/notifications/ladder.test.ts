import { expect, it } from 'vitest';
import type { ChannelName } from '../../../src/domain/codes/notifications';
import { ladderDelays } from '../../../src/domain/notifications/ladder';
import { MINUTE } from '../../support/house';

/** A `!` marks a channel that is failing. */
it.each([
  ['telegram sms voice', undefined, [0, 2, 8]],
  ['sms voice', undefined, [0, 6]],
  ['voice', undefined, [0]],
  ['telegram! sms voice', undefined, [0, 0, 6]],
  ['telegram! ntfy sms', undefined, [0, 0, 2]],
  ['email sms', undefined, [0, 2]],
  ['telegram! email sms', undefined, [0, 0, 0]],
  ['telegram! whatsapp! sms! voice', undefined, [0, 0, 0, 0]],
  ['telegram sms voice', 5, [0, 1, 4]],
  ['telegram sms voice', 30, [0, 2, 8]],
  ['telegram', 1, [0]],
])('%s, in a turn of %s minutes, wait %j', (names, turn, minutes) => {
  const steps = names.split(' ').map((name) => ({
    channel: name.replace('!', '') as ChannelName,
    hasFailed: name.endsWith('!'),
  }));
  const delays = ladderDelays(steps, { smsAfterMinutes: 2, callAfterMinutes: 8 }, turn);
  expect(delays.map((ms) => ms / MINUTE)).toEqual(minutes);
});
