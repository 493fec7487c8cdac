import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { TriangleAlert, UserCheck } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { Alert } from '../../domain/api/alerts';
import type { Summary } from '../../domain/api/summary';
import { SEVERITIES } from '../../domain/codes/alarm-kinds';
import { findHouse, housesOf } from '../../domain/condition/shown-house';
import { shownAlarms } from '../../domain/condition/urgency';
import { pageCount, pageOf } from '../../domain/text/pages';
import { SECOND_MS } from '../../domain/time/durations';
import { farmsIn } from '../../store/overview-client';
import { classNames } from '../../ui/class-names';
import { Fit } from '../../ui/fit';
import { SEVERITY_TONES } from '../../ui/tone';
import { AlarmHeadline, AlertDetail, WhoIsOnIt } from '../../widgets/alert-list/alert-parts';
import { WithoutAlarms } from '../slides/without-alarms';

/** One page of a list after another, starting on the first. New data does not delay a turn. */
function usePages<Item>(items: readonly Item[], perPage: number, pageMs: number): Item[] {
  const hasPages = pageCount(items.length, perPage) > 1;
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    if (!hasPages) return;
    const timer = setInterval(() => setTurn((before) => before + 1), pageMs);
    return () => clearInterval(timer);
  }, [hasPages, pageMs]);
  return pageOf(items, perPage, turn);
}

const TWO_ALARMS_WIDTH_EM = 80;
const PAGE_MS = 6 * SECOND_MS;

interface StatusStripProps {
  summary: Summary;
  /** In em. */
  width: number;
}

function StripAlarm({ alarm, summary }: { alarm: Alert; summary: Summary }): ReactElement {
  return (
    <li className="status-strip-alarm" data-alert={alarm.alert_type}>
      <Fit max={1.45}>
        <div className="status-strip-title">
          <AlarmHeadline alarm={alarm} />
        </div>
        <WhoIsOnIt alarm={alarm} />{' '}
        <span className="status-strip-detail">
          <AlertDetail alert={alarm} house={findHouse(summary, alarm.house_id)} />
        </span>
      </Fit>
    </li>
  );
}

/** The open alarms in turn, each with who is on it; with none, what can be said of the farm. */
export function StatusStrip({ summary, width }: StatusStripProps): ReactElement {
  const { t } = useLingui();
  const alarms = shownAlarms(summary.alarms, housesOf(summary));
  const shown = usePages(alarms, width >= TWO_ALARMS_WIDTH_EM ? 2 : 1, PAGE_MS);
  const gravest = SEVERITIES.find((grade) => alarms.some(({ severity }) => severity === grade));
  if (!gravest) {
    const hasHouses = (farmsIn(summary) ?? summary.houses).length > 0;
    return (
      <footer className="status-strip">{hasHouses && <WithoutAlarms summary={summary} />}</footer>
    );
  }

  const count = alarms.length;
  const isAnswered = alarms.every((alarm) => alarm.acknowledged_at);
  return (
    <footer
      className={classNames(
        'status-strip',
        isAnswered ? 'status-strip-answered' : 'status-strip-open',
      )}
      data-tone={SEVERITY_TONES[gravest]}
    >
      <div className="status-strip-count" role="status">
        {isAnswered ? <UserCheck /> : <TriangleAlert />}
        {t({ message: plural(count, { one: '# alarm', other: '# alarms' }) })}
      </div>
      <ul className="status-strip-list">
        {shown.map((alarm) => (
          <StripAlarm key={alarm.id} alarm={alarm} summary={summary} />
        ))}
      </ul>
    </footer>
  );
}
