import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ComponentType, type ReactElement, useState } from 'react';
import type { Alert } from '../../domain/api/alerts';
import type { Summary } from '../../domain/api/summary';
import { findHouse, housesOf } from '../../domain/condition/shown-house';
import { shownAlarms } from '../../domain/condition/urgency';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { SummaryPending } from '../../ui/connection-state';
import { useFarmStore } from '../../ui/farm-context';
import { SEVERITY_TONES } from '../../ui/tone';
import { DeviceNotFound } from '../device-card/device-not-found';
import { findSubject, type Subject } from '../device-card/find-device';
import { AlertRow } from './alert-row';
import { NoAlarms } from './no-alarms';
import './alert-list.css';

const LISTED_ALERTS = 5;
const KEPT_ALERTS = 20;

/** With a subject, only its alarms and the server's. */
interface AlertListProps extends Subject {
  onSelect?: (alert: Alert) => void;
  /** Drawn at the foot of each row. */
  actions?: ComponentType<{ alert: Alert }>;
}

interface RowsProps extends Pick<AlertListProps, 'onSelect' | 'actions'> {
  alarms: readonly Alert[];
  summary: Summary;
}

function Rows({ alarms, summary, onSelect, actions: Actions }: RowsProps): ReactElement {
  const { t } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  const [isOpen, setOpen] = useState(false);
  const listed = alarms.slice(0, isOpen ? KEPT_ALERTS : LISTED_ALERTS);
  const count = alarms.length - listed.length;
  const more = t({
    message: plural(count, { one: 'And # more alert', other: 'And # more alerts' }),
  });

  return (
    <>
      {!isLive && (
        <p className="alert-list-note">{t`The server is not answering. These are the last known alerts.`}</p>
      )}
      <ul className="alert-list-rows" part="alerts">
        {listed.map((alert) => (
          <AlertRow
            key={alert.id}
            alert={alert}
            house={findHouse(summary, alert.house_id)}
            onSelect={onSelect}
          >
            {Actions && <Actions alert={alert} />}
          </AlertRow>
        ))}
      </ul>
      {isOpen && count > 0 && <p className="alert-list-note">{more}</p>}
      {alarms.length > LISTED_ALERTS && (
        <Button variant="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? t`Show fewer` : more}
        </Button>
      )}
    </>
  );
}

/** The open alarms, gravest first. */
export function AlertList({ deviceId, houseId, ...forRows }: AlertListProps): ReactElement {
  const { t } = useLingui();
  const summary = useFarmStore().summary.value.data;
  const card = { className: 'alert-list', title: t`System Alerts`, 'aria-label': t`System Alerts` };
  if (!summary) {
    return (
      <Card {...card}>
        <SummaryPending />
      </Card>
    );
  }

  const only = findSubject(summary, { deviceId, houseId });
  if ((deviceId || houseId) && !only) {
    return (
      <Card {...card}>
        <DeviceNotFound {...{ deviceId, houseId }} />
      </Card>
    );
  }

  const houses = housesOf(summary);
  const alarms = shownAlarms(summary.alarms, houses).filter(
    (alarm) => !only || alarm.house_id === null || only.alarms.includes(alarm),
  );
  const [gravest] = alarms;
  const count = gravest && (
    <Badge tone={SEVERITY_TONES[gravest.severity]} variant="solid">
      {alarms.length}
    </Badge>
  );
  return (
    // Additions only, or a screen reader would follow every tick of the ages.
    <Card {...card} aside={count} aria-live="polite" aria-relevant="additions">
      {gravest ? (
        <Rows alarms={alarms} summary={summary} {...forRows} />
      ) : (
        <NoAlarms houses={only ? [only] : houses} />
      )}
    </Card>
  );
}
