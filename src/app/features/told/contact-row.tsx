import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import {
  BellRing,
  Check,
  CircleAlert,
  Clock,
  type LucideIcon,
  Mail,
  MessageCircle,
  MessageSquareText,
  MonitorSmartphone,
  Phone,
  Send,
  Trash2,
  Users,
  Webhook,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { Contact, DeliveryResult } from '../../../domain/api/contacts';
import type { ChannelName } from '../../../domain/codes/notifications';
import { isPaid } from '../../../domain/notifications/ladder';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { RemoveButton } from '../../kit/dialogs/remove-button';
import { Form } from '../../kit/forms/form';
import { CHANNEL_WORDS, reasonText, STATUS_WORDS } from '../alarms/timeline-text';
import { CONTACTS_PATH, useContactCalls } from './use-contacts';

export const CHANNEL_ICONS: Record<ChannelName, LucideIcon> = {
  push: MonitorSmartphone,
  email: Mail,
  webhook: Webhook,
  telegram: Send,
  ntfy: BellRing,
  sms: MessageSquareText,
  whatsapp: MessageCircle,
  voice: Phone,
};

const TOPIC_WORDS: Record<DeliveryResult['topic'], MessageDescriptor> = {
  alarm: msg`Alarm`,
  test: msg`Test`,
  morning: msg`Morning message`,
  cap_near: msg`Daily cap`,
  cap_reached: msg`Daily cap`,
};

const LOOKS = {
  sending: { tone: 'accent', icon: Clock },
  retrying: { tone: 'warn', icon: Clock },
  delivered: { tone: 'ok', icon: Check },
  failed: { tone: 'high', icon: CircleAlert },
} as const;

export function LastResult({ result }: { result: DeliveryResult }): ReactElement {
  const { i18n } = useLingui();
  const time = useFormats().dateTime(Date.parse(result.at));
  return (
    <p className="contact-result" role="status">
      <Badge {...LOOKS[result.status]}>{i18n._(STATUS_WORDS[result.status])}</Badge>
      <span className="field-note">
        {i18n._(TOPIC_WORDS[result.topic])} · {time}
        {result.problem && ` · ${reasonText(i18n, result.problem)} `}
        <bdi>{result.detail}</bdi>
      </span>
    </p>
  );
}

/** What is wrong now goes before what happened last. */
function Standing({ contact: { is_usable, problem, last } }: { contact: Contact }): ReactElement {
  const { t, i18n } = useLingui();
  const isNews = problem !== null && problem !== last?.problem;
  if (is_usable && !isNews && last) return <LastResult result={last} />;
  return (
    <p className="contact-result" role="status">
      {isNews ? (
        <Badge {...LOOKS.failed}>{t`Failing`}</Badge>
      ) : (
        <Badge>{is_usable ? t`Not tested yet` : t`Not used by this farm`}</Badge>
      )}
      <span className="field-note">{reasonText(i18n, problem)}</span>
    </p>
  );
}

function CodeForm({ path }: { path: string }): ReactElement {
  const { t } = useLingui();
  const { client, refresh } = useFarmStore();
  const action = useAction();
  const confirm = (fields: FormData) =>
    client.request(`${path}/confirm`, { method: 'POST', body: { code: fields.get('code') } });
  return (
    <>
      <Form
        className="contact-code"
        onSubmit={(fields) => action.run(() => confirm(fields).then(refresh))}
      >
        <TextField
          label={t`The code that this number was given`}
          name="code"
          dir="ltr"
          inputMode="numeric"
          autoComplete="one-time-code"
          required
        />
        <Button type="submit" variant="primary" busy={action.busy}>{t`Confirm`}</Button>
      </Form>
      <ActionError action={action} title={t`Operation failed`} />
    </>
  );
}

export function ContactRow({ contact }: { contact: Contact }): ReactElement {
  const { t, i18n } = useLingui();
  const { client, refresh } = useFarmStore();
  const { test } = useContactCalls();
  const testing = useAction();
  const saving = useAction();
  const { id, channel, label, confirmed, is_group: isGroup } = contact;
  const path = `${CONTACTS_PATH}/${id}`;
  const name = isGroup ? t`Telegram group` : i18n._(CHANNEL_WORDS[channel]);
  const Icon = isGroup ? Users : CHANNEL_ICONS[channel];
  const carryWarnings = (on: boolean) =>
    client.request(path, { method: 'PUT', body: { critical_only: !on } }).then(refresh);

  return (
    <li className="contact" aria-label={name}>
      <Icon className="contact-icon" />
      <p className="contact-name">
        <strong>{name}</strong>
        <bdi>{label}</bdi>
      </p>
      <div className="contact-actions">
        {contact.is_usable && (
          <Button busy={testing.busy} onClick={() => testing.run(() => test(id))}>{t`Test`}</Button>
        )}
        {channel !== 'email' && channel !== 'push' && (
          <RemoveButton
            icon={Trash2}
            title={name}
            label={t`Remove`}
            confirmLabel={t`Remove`}
            path={path}
          >
            <p>{t`Alarms will no longer be sent to this address.`}</p>
            <p>
              <bdi>{label}</bdi>
            </p>
          </RemoveButton>
        )}
      </div>
      <div className="contact-more">
        {!confirmed && contact.last?.problem && <LastResult result={contact.last} />}
        {confirmed ? <Standing contact={contact} /> : <CodeForm path={path} />}
        {confirmed && isPaid(channel) && (
          <Checkbox
            label={t`Warnings too`}
            checked={!contact.critical_only}
            onChange={(on) => saving.run(() => carryWarnings(on))}
          />
        )}
        <ActionError action={testing.error ? testing : saving} title={t`Operation failed`} />
      </div>
    </li>
  );
}
