import type { MessageDescriptor } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { BellOff, CheckCheck, ListFilter } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Alert, Alerts } from '../../../domain/api/alerts';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useSuccess } from '../../kit/actions/use-action';
import { SensorAlert } from './sensor-alert';

interface Filter {
  label: MessageDescriptor;
  keeps: (alert: Alert) => boolean;
}

const ALL: Filter = { label: msg`All`, keeps: () => true };

const FILTERS: readonly Filter[] = [
  ALL,
  { label: msg`Critical`, keeps: (alert) => alert.severity === 'critical' },
  { label: msg`Warning`, keeps: (alert) => alert.severity === 'warning' },
  { label: msg`Unread`, keeps: (alert) => !alert.is_read },
];

/** The newest alerts, open and ended. What has been read is each user's own affair. */
export function AlertsTab({ alerts, unread_count: unread }: Alerts): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const [filter, setFilter] = useState(ALL);
  const marking = useAction();
  const tellSuccess = useSuccess();
  if (alerts.length === 0)
    return (
      <Card>
        <StateMessage
          icon={BellOff}
          title={t`No sensor alerts`}
        >{t`Alarms are listed here as they are raised, and stay after they end.`}</StateMessage>
      </Card>
    );

  async function markAllRead(): Promise<void> {
    const { updated_count: count } = await store.client.request<{ updated_count: number }>(
      '/sensor-alerts/mark-all-read',
      { method: 'PUT' },
    );
    tellSuccess(
      t({
        message: plural(count, { one: '# alert marked as read', other: '# alerts marked as read' }),
      }),
    );
    await store.refresh();
  }

  const shown = alerts.filter(filter.keeps);
  return (
    <>
      <div className="sensor-alerts-tools">
        <fieldset className="sensor-alerts-filters" aria-label={t`Filter alerts`}>
          {FILTERS.map((each) => (
            <Button
              key={each.label.id}
              aria-pressed={each === filter}
              onClick={() => setFilter(each)}
            >
              {`${i18n._(each.label)} (${alerts.filter(each.keeps).length})`}
            </Button>
          ))}
        </fieldset>
        <Button
          icon={CheckCheck}
          busy={marking.busy}
          disabled={unread === 0}
          onClick={() => marking.run(markAllRead)}
        >
          {t`Mark All as Read (${unread})`}
        </Button>
      </div>
      <ActionError action={marking} title={t`Failed to mark alerts as read`} />
      {shown.length === 0 ? (
        <Card>
          <StateMessage icon={ListFilter} title={t`No alerts match the current filter`} />
        </Card>
      ) : (
        <ul className="sensor-alerts" aria-label={t`Sensor Alerts`}>
          {shown.map((alert) => (
            <SensorAlert key={alert.id} alert={alert} />
          ))}
        </ul>
      )}
    </>
  );
}
