import { type Channel, contactTargets } from './channel';
import { checkOf, create, textOf } from './twilio';

/** A template holds 1,024 with its own words and the link. */
const MAX_LETTERS = 600;
const LOOKALIKES: Record<string, string> = { '*': '∗', _: '＿', '~': '∼', '`': 'ˋ' };

/** WhatsApp has no way to escape its marks for bold, italic, struck and code. */
function unmarked(text: string): string {
  return text.replace(/[*_~`]/g, (mark) => LOOKALIKES[mark] ?? '').replace(/ {2,}/g, ' ');
}

export const whatsapp: Channel = {
  concurrency: 20,
  targets: contactTargets('whatsapp'),
  payload(config, words, id) {
    const plain = { ...words, title: unmarked(words.title), body: unmarked(words.body) };
    return { text: textOf(config, plain, id, MAX_LETTERS) };
  },
  send: (context, attempt) =>
    create(context, 'Messages', attempt, ({ from, whatsapp_from, whatsapp_template }) => {
      const { text } = JSON.parse(attempt.payload);
      const ends = {
        To: `whatsapp:${attempt.target.address}`,
        From: `whatsapp:${whatsapp_from || from}`,
      };
      // Without a template, a message arrives only within a day of the person's own last one.
      const fields: Record<string, string> = whatsapp_template
        ? { ContentSid: whatsapp_template, ContentVariables: JSON.stringify({ 1: text }) }
        : { Body: text };
      return { ...ends, ...fields };
    }),
  check: checkOf('Messages'),
};
