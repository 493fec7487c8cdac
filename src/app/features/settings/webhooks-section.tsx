import { useLingui } from '@lingui/react/macro';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { AddedWebhook, Webhook } from '../../../domain/api/webhooks';
import {
  CRITICAL_THRESHOLD_MINUTES,
  REMINDER_INTERVAL_MINUTES,
} from '../../../domain/codes/notifications';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../i18n/language';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { RemoveButton } from '../../kit/dialogs/remove-button';
import { CopyField } from '../../kit/fields/copy-field';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { Form, FormActions } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { useEdits } from '../../kit/forms/use-edits';
import { Loaded } from '../../kit/page/loaded';
import { Target } from '../../kit/page/target-list';
import { reasonText } from '../alarms/timeline-text';

interface WebhookDialogProps {
  webhook: Webhook;
  onClose: () => void;
}

function WebhookDialog({ webhook, onClose }: WebhookDialogProps): ReactElement {
  const { t } = useLingui();
  const { client, refresh } = useFarmStore();
  const action = useAction();
  const stored = webhook.connectionNotifications;
  const { values, changes, edit } = useEdits({
    language: webhook.language,
    reminds: stored.enablePeriodicReminders,
    tellsOfLong: stored.enableCriticalAlerts,
    intervalText: String(stored.reminderInterval),
    thresholdText: String(stored.criticalThreshold),
  });
  const { language, reminds, tellsOfLong, intervalText, thresholdText } = values;
  const interval = readNumber(intervalText, REMINDER_INTERVAL_MINUTES);
  const threshold = readNumber(thresholdText, CRITICAL_THRESHOLD_MINUTES);
  const isValid = (!reminds || interval !== null) && (!tellsOfLong || threshold !== null);

  async function save(): Promise<void> {
    const connectionNotifications = {
      enablePeriodicReminders: changes.reminds,
      reminderInterval: (changes.intervalText && interval) || undefined,
      enableCriticalAlerts: changes.tellsOfLong,
      criticalThreshold: (changes.thresholdText && threshold) || undefined,
    };
    const body = { language: changes.language, connectionNotifications };
    await client.request(`/webhooks/${webhook.id}`, { method: 'PUT', body });
    await refresh();
    onClose();
  }

  return (
    <Dialog title={t`Webhook settings`} onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <Select
          label={t`Language`}
          value={language}
          options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
          onChange={(value) => edit({ language: value })}
        />
        <Checkbox
          label={t`Periodic Reminders`}
          hint={t`A critical alarm repeats until someone acknowledges it.`}
          checked={reminds}
          onChange={(value) => edit({ reminds: value })}
        />
        {reminds && (
          <NumberField
            label={t`Reminder Interval (minutes)`}
            rule={REMINDER_INTERVAL_MINUTES}
            value={intervalText}
            invalid={interval === null}
            onChange={(value) => edit({ intervalText: value })}
          />
        )}
        <Checkbox
          label={t`Critical Offline Alerts`}
          hint={t`One more message when a device has been offline for long.`}
          checked={tellsOfLong}
          onChange={(value) => edit({ tellsOfLong: value })}
        />
        {tellsOfLong && (
          <NumberField
            label={t`Critical Threshold (minutes)`}
            rule={CRITICAL_THRESHOLD_MINUTES}
            value={thresholdText}
            invalid={threshold === null}
            onChange={(value) => edit({ thresholdText: value })}
          />
        )}
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions disabled={!isValid} busy={action.busy} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

function WebhookRow({ webhook }: { webhook: Webhook }): ReactElement {
  const { t, i18n } = useLingui();
  const [isEditing, setEditing] = useState(false);
  const date = useFormats().date(Date.parse(webhook.created_at));
  return (
    <Target name={webhook.url} note={reasonText(i18n, webhook.problem) || t`Added ${date}`}>
      {webhook.problem && <Badge tone="high">{t`Failing`}</Badge>}
      <Button
        variant="quiet"
        icon={Pencil}
        aria-label={t`Webhook settings`}
        onClick={() => setEditing(true)}
      />
      {isEditing && <WebhookDialog webhook={webhook} onClose={() => setEditing(false)} />}
      <RemoveButton
        icon={Trash2}
        title={t`Remove webhook`}
        confirmLabel={t`Remove`}
        path={`/webhooks/${webhook.id}`}
      >
        <p>{t`Alarms will no longer be sent to this address.`}</p>
        <p dir="ltr">{webhook.url}</p>
      </RemoveButton>
    </Target>
  );
}

export function WebhooksSection(): ReactElement {
  const { t } = useLingui();
  const { client, refresh, resource } = useFarmStore();
  const listed = resource<{ webhooks: Webhook[] }>('/webhooks').value;
  const action = useAction();
  const [url, setUrl] = useState('');
  const [added, setAdded] = useState<AddedWebhook | null>(null);

  async function add(): Promise<void> {
    setAdded(await client.request('/webhooks', { method: 'POST', body: { url: url.trim() } }));
    setUrl('');
    await refresh();
  }

  return (
    <div className="form">
      <Loaded resource={listed} failureTitle={t`Unable to Load Data`}>
        {({ webhooks }) =>
          webhooks.length > 0 && (
            <ul className="target-list">
              {webhooks.map((webhook) => (
                <WebhookRow key={webhook.id} webhook={webhook} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {added && (
        <>
          <Notice tone="ok">{t`Webhook added. Copy its secret now: it is not shown again.`}</Notice>
          <CopyField label={t`Signing secret`} text={added.secret} />
        </>
      )}
      <Form onSubmit={() => action.run(add)}>
        <TextField
          label={t`Webhook address`}
          type="url"
          dir="ltr"
          placeholder="https://example.com/alarms"
          pattern="[Hh][Tt][Tt][Pp][Ss]?://.+"
          maxLength={2000}
          required
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
        <ActionError action={action} title={t`Failed to add the webhook`} />
        <FormActions>
          <Button type="submit" icon={Plus} busy={action.busy}>{t`Add webhook`}</Button>
        </FormActions>
      </Form>
    </div>
  );
}
