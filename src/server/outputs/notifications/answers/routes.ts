/** What phones and Twilio call. These are outside `/api`, since they take and give no JSON. */
import { msg } from '@lingui/core/macro';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ANSWER_PATH } from '../../../../domain/codes/notifications';
import { isPaid } from '../../../../domain/notifications/ladder';
import { serverI18n } from '../../../../i18n/server-i18n';
import { done } from '../../../platform/http/api';
import { HttpError } from '../../../platform/http/http-error';
import type { NotifyContext } from '../channels/config';
import { loadService } from '../channels/services';
import { CALLBACK_PATH, callbackUrl, isFromTwilio, resultOf } from '../channels/twilio';
import { say } from '../channels/voice';
import { settle } from '../outbox/follow-ups';
import { reword } from '../outbox/recipient';
import { alarmsOf, answer, findByToken, findHeld, type Held } from './answer';
import { ANSWER_PAGE_POLICY, answerPage, deadLinkPage } from './answer-page';

const MAX_BODY_BYTES = 64_000;

type Call = { Params: { key: string }; Body?: string };

async function sendPage(context: NotifyContext, held: Held | null, reply: FastifyReply) {
  const isLive = held && (await alarmsOf(context, held)).length > 0;
  const message = isLive && (await reword(context, held.delivery, held));
  reply.type('text/html; charset=utf-8').header('content-security-policy', ANSWER_PAGE_POLICY);
  return message ? reply.send(answerPage(message)) : reply.status(410).send(deadLinkPage());
}

/** What to say to someone who has pressed a key. */
async function takeKey(context: NotifyContext, held: Held | null, digits: string, url: string) {
  const language = held?.listener.settings.language ?? 'en';
  const i18n = serverI18n(language);
  if (held && digits !== '1') {
    const again = say(language, i18n._(msg`Press 1 to acknowledge.`), 2);
    return `<Gather numDigits="1" method="POST" action="${url}">${again}</Gather>`;
  }
  const isAnswered = held !== null && (await answer(context, held));
  const words = isAnswered
    ? msg`Acknowledged. The others can see that you are on it.`
    : msg`Nothing was acknowledged. Use a newer message, or the app.`;
  return say(language, i18n._(words));
}

async function takeCallback(context: NotifyContext, request: FastifyRequest<Call>) {
  const url = callbackUrl(context.notify, request.params.key);
  const form = new URLSearchParams(request.body);
  const signature = String(request.headers['x-twilio-signature']);
  const { account } = await loadService(context.db, 'twilio');
  if (!url || !account || !isFromTwilio(account.auth_token, { url, form, signature })) {
    throw new HttpError('forbidden', "This call does not have Twilio's signature.");
  }
  const found = await findHeld(context, request.params.key);
  const held = found && isPaid(found.delivery.channel) ? found : null;
  const digits = form.get('Digits');
  const report = {
    status: form.get('MessageStatus') ?? form.get('CallStatus') ?? '',
    answered_by: form.get('AnsweredBy'),
    error_code: form.get('ErrorCode'),
  };
  const speech = digits ? await takeKey(context, held, digits, url) : '';
  const result = digits ? {} : resultOf(report);
  if (held && result) await settle(context, held.delivery, held.target, result);
  return `<Response>${speech}</Response>`;
}

export async function answerRoutes(app: FastifyInstance, context: NotifyContext): Promise<void> {
  app.removeAllContentTypeParsers();
  const asText = { parseAs: 'string', bodyLimit: MAX_BODY_BYTES } as const;
  app.addContentTypeParser('*', asText, async (_: unknown, text: string) => text);
  app.addHook('onRequest', async (_, reply) => void reply.header('cache-control', 'no-store'));

  app.get<Call>(`${ANSWER_PATH}:key`, async ({ params }, reply) =>
    sendPage(context, await findByToken(context, params.key), reply),
  );

  app.post<Call>(`${ANSWER_PATH}:key`, async ({ params, headers }, reply) => {
    const held = await findByToken(context, params.key);
    const isAnswered = held !== null && (await answer(context, held));
    if (headers.accept?.includes('text/html')) return sendPage(context, held, reply);
    if (isAnswered) return done('Acknowledged');
    throw new HttpError('invalid_token', 'This link no longer works. Open the app.');
  });

  app.post<Call>(`${CALLBACK_PATH}:key`, async (request, reply) => {
    const twiml = await takeCallback(context, request);
    return reply.type('text/xml; charset=utf-8').send(twiml);
  });
}
