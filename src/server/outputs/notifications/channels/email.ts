import { Socket } from 'node:net';
import { msg } from '@lingui/core/macro';
import { createTransport } from 'nodemailer';
import type { NotificationSettings } from '../../../../domain/api/notifications';
import { createFormats } from '../../../../i18n/formats';
import { directionOf } from '../../../../i18n/language';
import { escapeMarkup, type Words } from '../wording/message';
import type { Channel } from './channel';
import { answerOf, type NotifyConfig } from './config';

interface Mail {
  subject: string;
  text: string;
  html: string;
}

export function whyNoEmail(
  config: NotifyConfig,
  address: string,
): NotificationSettings['emailUnavailable'] {
  if (!config.smtpUrl) return 'smtp_not_set';
  return address ? null : 'no_address';
}

function payload(config: NotifyConfig, message: Words, id: string): Mail {
  const { publicUrl } = config;
  const answer = answerOf(config, message, id);
  const { title, body, i18n, farm, settings } = message;
  const time = `${createFormats(settings.language, farm.timezone).dateTime(message.at)} (${farm.timezone})`;
  const url = publicUrl && publicUrl + message.path;
  const label = escapeMarkup(i18n._(msg`Open in Farm Climate`));
  const html = [
    `<div lang="${settings.language}" dir="${directionOf(settings.language)}" style="font-family: sans-serif">`,
    `<h2>${escapeMarkup(title)}</h2>`,
    `<p>${escapeMarkup(body).replaceAll('\n', '<br>')}</p>`,
    answer
      ? `<p><a href="${escapeMarkup(answer.url)}"><strong>${answer.label}</strong></a></p>`
      : '',
    url ? `<p><a href="${escapeMarkup(url)}">${label}</a></p>` : '',
    `<p><small>${escapeMarkup(time)}</small></p></div>`,
  ];
  const text = [title, body, answer && `${answer.label}: ${answer.url}`, url, time]
    .filter(Boolean)
    .join('\n\n');
  return { subject: title, text, html: html.join('') };
}

/** Most mail services take mail only from the address that signed in. */
function senderOf({ smtpUrl = '', smtpFrom, publicUrl }: NotifyConfig): string {
  const user = decodeURIComponent(new URL(smtpUrl).username);
  if (smtpFrom || user.includes('@')) return smtpFrom ?? user;
  const host = new URL(publicUrl ?? smtpUrl).hostname;
  return `farm-climate@${/\.[a-z]+$/i.test(host) ? host : 'localhost.localdomain'}`;
}

export const email: Channel = {
  concurrency: 20,
  targets: async ({ notify }, audience) =>
    audience
      .filter((listener) => listener.kind === 'person')
      .filter((person) => person.settings.emailEnabled && !whyNoEmail(notify, person.email))
      .map(({ id, email: address }) => ({
        id,
        listener: id,
        channel: 'email',
        address,
        secret: '',
      })),
  payload,
  async send({ notify, log }, { id, target, payload: json, signal }) {
    const mail: Mail = JSON.parse(json);
    const from = senderOf(notify);
    // The socket is ours, so that a server that hangs can be hung up on.
    const socket = new Socket();
    signal.addEventListener('abort', () => socket.destroy(), { once: true });
    try {
      await createTransport({ url: notify.smtpUrl, socket }).sendMail({
        ...mail,
        from: { name: 'Farm Climate', address: from },
        to: { name: '', address: target.address },
        messageId: `<${id}@${from.split('@').at(-1)}>`,
        headers: { 'Auto-Submitted': 'auto-generated' },
      });
      return {};
    } catch (error) {
      // Nodemailer gives this the code of any broken socket.
      if (
        error instanceof Error &&
        !('responseCode' in error) &&
        /certificate/i.test(error.message)
      ) {
        log.warn(`The mail server is not trusted: ${error.message}`);
        return { problem: 'no_connection', detail: 'TLS certificate' };
      }
      if (!(error instanceof Error && 'responseCode' in error)) throw error;
      return { problem: 'refused', detail: `SMTP ${error.responseCode}` };
    }
  },
};
