/** As https://docs.ntfy.sh/publish describes. */
import { cut, type Words } from '../wording/message';
import { type Channel, contactTargets } from './channel';
import { type Answer, answerOf, type NotifyConfig } from './config';
import { guardedCall } from './post';
import { looksPublic } from './private-address';

/** A message holds 4,096 bytes, and a letter can take four. */
const MAX_LETTERS = { title: 140, body: 1000 };
/** Only 5 can pass Do Not Disturb. */
const PRIORITIES = { critical: 5, warning: 4, calm: 3 };
const TOPIC = /\/([\w-]{1,64})\/?$/;
const ANSWERS_SUFFIX = '-ack';

interface Publication {
  title: string;
  message: string;
  priority: number;
  click?: string;
  answer: Answer | null;
}

export function topicOf(address: string): string | undefined {
  return TOPIC.exec(new URL(address).pathname)?.[1];
}

/** The same server and password, with this in the topic's place. */
function beside(address: string, path: string): string {
  const url = new URL(address);
  url.pathname = url.pathname.replace(TOPIC, `/${path}`);
  return url.href;
}

/**
 * A phone that is away from the farm cannot call a server with no public address, so its button
 * posts to a second topic, which we follow. Not so with a password: the button would give it away.
 */
export function answersTopicOf({ publicUrl }: NotifyConfig, address: string): string | null {
  const { username, password, search } = new URL(address);
  if ((publicUrl && looksPublic(publicUrl)) || username || password || search) return null;
  return beside(address, topicOf(address)?.slice(0, 64 - ANSWERS_SUFFIX.length) + ANSWERS_SUFFIX);
}

function payload(config: NotifyConfig, words: Words, id: string): Publication {
  return {
    title: cut(words.title, MAX_LETTERS.title),
    message: cut(words.body, MAX_LETTERS.body),
    priority: PRIORITIES[words.urgency],
    click: config.publicUrl && config.publicUrl + words.path,
    answer: answerOf(config, words, id),
  };
}

export const ntfy: Channel = {
  concurrency: 50,
  targets: contactTargets('ntfy'),
  payload,
  send(context, { target: { address }, payload: json, signal }) {
    const { answer, ...publication }: Publication = JSON.parse(json);
    const relay = answersTopicOf(context.notify, address);
    const actions = answer && [
      {
        action: 'http',
        label: answer.label,
        method: 'POST',
        url: relay ?? answer.url,
        body: answer.token,
        clear: true,
      },
    ];
    const body = JSON.stringify({ topic: topicOf(address), ...publication, actions });
    const headers = { 'content-type': 'application/json' };
    return guardedCall(context, { url: beside(address, ''), headers, body }, signal);
  },
};
