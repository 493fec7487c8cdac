import { msg } from '@lingui/core/macro';
import type { Language } from '../../../../i18n/language';
import { cut, escapeMarkup, type Words } from '../wording/message';
import { type Channel, contactTargets } from './channel';
import type { NotifyConfig } from './config';
import { callbackUrl, checkOf, create } from './twilio';

const VOICES: Record<Language, string> = {
  en: 'voice="Polly.Joanna" language="en-US"',
  ar: 'voice="Polly.Zeina" language="arb"',
};
/** TwiML holds 4,000 letters, and an escaped one takes five. */
const MAX_LETTERS = 600;
const RING_SECONDS = '30';

/** Someone who has just woken misses the first words, so they are said again. */
export function say(language: Language, text: string, times = 1): string {
  const spoken = escapeMarkup(text.replace(/\p{Cf}/gu, ''));
  return `<Say ${VOICES[language]} loop="${times}">${spoken}</Say>`;
}

function payload(config: NotifyConfig, words: Words, id: string): { Twiml: string } {
  const { i18n, settings, isAnswerable } = words;
  const text = cut(`${words.title}. ${words.body}`, MAX_LETTERS);
  const action = isAnswerable && callbackUrl(config, id);
  const howToAnswer = action
    ? i18n._(msg`Press 1 to acknowledge.`)
    : i18n._(msg`To acknowledge, use the message or the app.`);
  const speech = say(settings.language, isAnswerable ? `${text} ${howToAnswer}` : text, 3);
  const verbs = action
    ? `<Gather numDigits="1" method="POST" action="${escapeMarkup(action)}">${speech}</Gather>`
    : speech;
  return { Twiml: `<Response>${verbs}</Response>` };
}

export const voice: Channel = {
  concurrency: 20,
  targets: contactTargets('voice'),
  payload,
  send: (context, attempt) =>
    create(context, 'Calls', attempt, () => ({
      ...JSON.parse(attempt.payload),
      MachineDetection: 'Enable',
      Timeout: RING_SECONDS,
    })),
  check: checkOf('Calls'),
};
