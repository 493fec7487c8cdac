import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import type { Summary } from '../../domain/api/summary';
import { farmCondition, statusOf } from '../../domain/condition/farm-condition';
import { housesOf, type ShownHouse } from '../../domain/condition/shown-house';
import { worstFirst } from '../../domain/condition/urgency';
import type { AnyMetric } from '../../domain/metrics/metrics';
import type { ValueStatus } from '../../domain/metrics/status';
import { alarmTitle } from '../../i18n/alarm-text';
import { houseName } from '../../i18n/device-name';
import { metricLabel } from '../../i18n/metric-text';
import { useFarmStore } from '../../ui/farm-context';
import { StatusIcon } from '../../ui/icons';
import { STATUS_TONES, type Tone } from '../../ui/tone';
import { findSubject } from '../device-card/find-device';
import { useStatusWord } from '../device-card/use-status-word';
import { valueMarks } from '../device-card/value-marks';
import { Loading } from '../pieces/pieces';
import { type HouseState, useHouseState } from '../tiles/use-house-state';
import type { ViewProps } from './element-table';

const TONE_STATUSES: Record<Tone, ValueStatus> = {
  ok: 'normal',
  accent: 'warning',
  warn: 'warning',
  high: 'high',
  low: 'low',
  unknown: 'none',
};

/** A whole house's state in the words of a value's status, so that one style sheet serves both. */
function statusFor({ tone, look, lead }: HouseState, house: ShownHouse): ValueStatus {
  if (look !== 'hatched') return TONE_STATUSES[tone];
  return statusOf(house, lead) === 'failed' ? 'failed' : 'stale';
}

interface StatusLineProps {
  status: ValueStatus;
  icon?: ReactElement;
  marks?: Record<`data-${string}`, string>;
  children: ReactNode;
}

function StatusLine({ status, icon, marks, children }: StatusLineProps): ReactElement {
  const own = { 'data-status': status, 'data-tone': STATUS_TONES[status], ...marks };
  return (
    <span className="piece piece-status" part="content" {...own}>
      {icon ?? <StatusIcon status={status} />}
      {'\u00a0'}
      <span part="status">{children}</span>
    </span>
  );
}

function MetricStatus({ house, metric }: { house: ShownHouse; metric: AnyMetric }): ReactElement {
  const word = useStatusWord()(house, metric);
  return (
    <StatusLine status={statusOf(house, metric)} marks={valueMarks(house, metric)}>
      {word}
    </StatusLine>
  );
}

/** On a wall the number beside it says what is too high. Here the words stand alone. */
function HouseStatus({ house, isNamed }: { house: ShownHouse; isNamed?: boolean }): ReactElement {
  const { t, i18n } = useLingui();
  const statusWord = useStatusWord();
  const state = useHouseState(house);
  const status = statusFor(state, house);
  const isOfHeat = house.online && state.text === statusWord(house, 'temperature');
  const trouble = isOfHeat ? `${metricLabel(i18n, 'temperature')}: ${state.text}` : state.text;
  const marks = { 'data-house': house.house_id, 'data-tone': state.tone };
  return (
    <StatusLine status={status} icon={state.icon} marks={marks}>
      {isNamed && (
        <>
          <bdi>{houseName(i18n, house)}</bdi>
          {' · '}
        </>
      )}
      {trouble || t`Normal`}
    </StatusLine>
  );
}

/** That all is well, if that is known, and otherwise the most urgent thing. */
export function FarmStatus({ summary }: { summary: Summary }): ReactElement {
  const { t, i18n } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  const houses = housesOf(summary);
  const { allNormal, doubts, quiet } = farmCondition(houses, summary.alarms);
  const [worst] = worstFirst(houses);
  const [alarm] = summary.alarms;
  if (!isLive) return <StatusLine status="stale">{t`Out of Date`}</StatusLine>;
  if (alarm && alarm.house_id === null) {
    const status = alarm.severity === 'critical' ? 'failed' : 'warning';
    return <StatusLine status={status}>{alarmTitle(i18n, alarm)}</StatusLine>;
  }
  const isTroubled = alarm || doubts.length > 0 || worst?.forecast || worst?.mode === 'paused';
  if (worst && isTroubled) return <HouseStatus house={worst} isNamed />;
  if (allNormal) return <StatusLine status="normal">{t`All systems normal`}</StatusLine>;
  const unwatched = quiet[0];
  if (unwatched) return <HouseStatus house={unwatched} isNamed />;
  return <StatusLine status="none">{t`No readings yet`}</StatusLine>;
}

export function StatusView({ sensor, ...subject }: ViewProps<'farm-status'>): ReactElement {
  const summary = useFarmStore().summary.value.data;
  if (!summary) return <Loading />;
  const house = findSubject(summary, subject);
  if (!house) return <FarmStatus summary={summary} />;
  return sensor ? <MetricStatus house={house} metric={sensor} /> : <HouseStatus house={house} />;
}
