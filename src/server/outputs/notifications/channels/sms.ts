import { type Channel, contactTargets } from './channel';
import { checkOf, create, textOf } from './twilio';

/** Each 67 letters are paid for as one message. */
const MAX_LETTERS = 240;

export const sms: Channel = {
  concurrency: 20,
  targets: contactTargets('sms'),
  payload: (config, words, id) => ({ Body: textOf(config, words, id, MAX_LETTERS) }),
  send: (context, attempt) =>
    create(context, 'Messages', attempt, () => JSON.parse(attempt.payload)),
  check: checkOf('Messages'),
};
