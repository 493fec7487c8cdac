import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Webhook } from '../../../domain/api/webhooks';
import {
  CRITICAL_THRESHOLD_MINUTES,
  REMINDER_INTERVAL_MINUTES,
} from '../../../domain/codes/notifications';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../i18n/language';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { NumberField } from '../../kit/fields/number-field';
import { readNumber } from '../../kit/fields/number-rule';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/save-actions';

export interface WebhookDialogProps {
  webhook: Webhook;
  onClose: () => void;
}

export function WebhookDialog({ webhook, onClose }: WebhookDialogProps): ReactElement {
  const { t } = useLingui();
  const { client, refresh } = useFarmStore();
  const action = useAction();
  const stored = webhook.connectionNotifications;
  const [language, setLanguage] = useState(webhook.language);
  const [reminds, setReminds] = useState(stored.enablePeriodicReminders);
  const [tellsOfLong, setTellsOfLong] = useState(stored.enableCriticalAlerts);
  const [intervalText, setIntervalText] = useState(String(stored.reminderInterval));
  const [thresholdText, setThresholdText] = useState(String(stored.criticalThreshold));
  const interval = readNumber(intervalText, REMINDER_INTERVAL_MINUTES);
  const threshold = readNumber(thresholdText, CRITICAL_THRESHOLD_MINUTES);
  const isValid = (!reminds || interval !== null) && (!tellsOfLong || threshold !== null);

  async function save(): Promise<void> {
    const connectionNotifications = {
      enablePeriodicReminders: reminds,
      reminderInterval: interval ?? undefined,
      enableCriticalAlerts: tellsOfLong,
      criticalThreshold: threshold ?? undefined,
    };
    const body = { language, connectionNotifications };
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
          onChange={setLanguage}
        />
        <Checkbox
          label={t`Periodic Reminders`}
          hint={t`A critical alarm repeats until someone acknowledges it.`}
          checked={reminds}
          onChange={setReminds}
        />
        {reminds && (
          <NumberField
            label={t`Reminder Interval (minutes)`}
            rule={REMINDER_INTERVAL_MINUTES}
            value={intervalText}
            invalid={interval === null}
            onChange={setIntervalText}
          />
        )}
        <Checkbox
          label={t`Critical Offline Alerts`}
          hint={t`One more message when a device has been offline for long.`}
          checked={tellsOfLong}
          onChange={setTellsOfLong}
        />
        {tellsOfLong && (
          <NumberField
            label={t`Critical Threshold (minutes)`}
            rule={CRITICAL_THRESHOLD_MINUTES}
            value={thresholdText}
            invalid={threshold === null}
            onChange={setThresholdText}
          />
        )}
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions disabled={!isValid} busy={action.busy} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
