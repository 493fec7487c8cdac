import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Alert } from '../../../../domain/api/alerts';
import { housesOf } from '../../../../domain/condition/shown-house';
import { shownAlarms } from '../../../../domain/condition/urgency';
import { alarmPlace, alarmTitle } from '../../../../i18n/alarm-text';
import { Age } from '../../../../ui/age';
import { SEVERITY_TONES } from '../../../../ui/tone';
import { WhoIsOnIt } from '../../../../widgets/alert-list/alert-parts';
import { SEVERITY_ICONS } from '../../../../widgets/alert-list/severity-look';
import { useApp } from '../../../base/app-context';
import { ALL_FARMS_PATH, pathToAlarm, useOtherFarms } from '../../../base/other-farms';

const MAX_ROWS = 5;

/** The open alarms of the user's other farms: those that the bell counts, and then the rest. */
export function useAlarmsElsewhere(): Alert[] {
  const { farms, urgent } = useOtherFarms();
  const overview = useApp().session.current.value?.overview;
  const all = farms.length > 0 ? overview?.summary.value.data : undefined;
  const theirs = new Set(farms.flatMap(({ alarms }) => alarms.map(({ id }) => id)));
  const open = all ? shownAlarms(all.alarms, housesOf(all)).filter(({ id }) => theirs.has(id)) : [];
  return [...new Set([...urgent, ...open])];
}

export function AlarmsElsewhere({ alarms }: { alarms: readonly Alert[] }): ReactElement | null {
  const { t, i18n } = useLingui();
  const { farms } = useOtherFarms();
  if (alarms.length === 0) return null;
  const count = alarms.length - MAX_ROWS;
  return (
    <section className="bell-elsewhere" aria-label={t`In your other farms`}>
      <h3>{t`In your other farms`}</h3>
      <ul className="bell-rows">
        {alarms.slice(0, MAX_ROWS).map((alarm) => {
          const Icon = SEVERITY_ICONS[alarm.severity];
          return (
            <li key={alarm.id} className="bell-row" data-tone={SEVERITY_TONES[alarm.severity]}>
              <Icon />
              <div className="bell-row-body">
                <strong>{alarmTitle(i18n, alarm)}</strong>
                <p className="bell-row-facts">
                  <Link href={pathToAlarm(alarm, farms)}>
                    <bdi>{alarmPlace(i18n, alarm)}</bdi>
                  </Link>
                  <Age since={alarm.timestamp} />
                  {alarm.acknowledged_at && <WhoIsOnIt alarm={alarm} />}
                </p>
              </div>
            </li>
          );
        })}
      </ul>
      {count > 0 && <Link href={ALL_FARMS_PATH}>{t`And ${count} more`}</Link>}
    </section>
  );
}
