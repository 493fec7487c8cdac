import { useLingui } from '@lingui/react/macro';
import { ChartLine } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Reading } from '../../domain/api/readings';
import { connectionOf } from '../../domain/condition/farm-condition';
import { type AnyMetric, isMetric } from '../../domain/metrics/metrics';
import { DAY_MS, toIso } from '../../domain/time/durations';
import { farmDateOf } from '../../domain/time/wall-clock';
import type { Counted } from '../../store/http/read-answer';
import { Button } from '../../ui/button';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { StateMessage } from '../../ui/state-message';
import { findSubject, type Subject } from '../device-card/find-device';
import type { ChartRange, Period } from './chart-period';

/** How far back from the newest reading its button looks. */
const SHOWN_DAYS = 30;

interface ChartWithoutDataProps extends Subject {
  sensor: AnyMetric;
  period: Period;
  onPeriod?: (period: Period) => void;
}

/** When the subject last had a value of this metric, imported ones included. */
function useNewestTime({
  sensor,
  deviceId,
  houseId,
  onPeriod,
}: ChartWithoutDataProps): string | undefined {
  const store = useFarmStore();
  const summary = store.summary.value.data;
  if (!onPeriod || !summary || !isMetric(sensor)) return undefined;
  const house = findSubject(summary, { deviceId, houseId });
  const hasSeveral = house !== undefined && house.devices.length > 1;
  const path = hasSeveral ? `/houses/${house.house_id}/readings` : '/readings';
  const query = { sensorType: sensor, limit: 1, device_id: hasSeveral ? undefined : house?.id };
  const options = { counted: true, followsChanges: false };
  return store.resource<Counted<Reading>>(path, query, options).value.data?.rows[0]?.timestamp;
}

/** Gives only the reasons that can be true, and a way to the readings that there are. */
export function ChartWithoutData(props: ChartWithoutDataProps): ReactElement {
  const { period, onPeriod } = props;
  const { t } = useLingui();
  const formats = useFormats();
  const summary = useFarmStore().summary.value.data;
  const newest = useNewestTime(props);
  const dayOf = (time = summary?.now ?? ''): string =>
    farmDateOf(time, summary?.farm.timezone ?? 'UTC');
  const isAhead = dayOf(period.custom?.from) > dayOf();
  const isPast = dayOf(period.custom?.to) < dayOf();
  const devices = summary && (findSubject(summary, props)?.devices ?? summary.latest_readings);
  const isAnyOffline = devices?.some((device) => connectionOf(device) === 'offline');
  const mayBeOffline = !isAhead && !isPast && (!newest || isAnyOffline);
  const date = newest && formats.date(Date.parse(newest));

  const tryRange = (range: ChartRange) => () => onPeriod?.({ interval: period.interval, range });
  function showUpTo(time: string): void {
    const from = dayOf(toIso(Date.parse(time) - (SHOWN_DAYS - 1) * DAY_MS));
    onPeriod?.({ ...period, custom: { from, to: dayOf(time) } });
  }

  const actions = (
    <>
      {newest && (
        <Button
          variant="primary"
          onClick={() => showUpTo(newest)}
        >{t`Show the newest readings`}</Button>
      )}
      <Button onClick={tryRange('7d')}>{t`Try 7 Days Range`}</Button>
      <Button onClick={tryRange('30d')}>{t`Try 30 Days Range`}</Button>
    </>
  );
  return (
    <StateMessage icon={ChartLine} title={t`No Data Available`} actions={onPeriod && actions}>
      <p>{t`No data available for this sensor in the selected time period`}</p>
      {onPeriod && (
        <ul className="chart-reasons">
          <li>{isAhead ? t`These dates have not come yet` : t`No readings in this range`}</li>
          {date && <li>{t`The newest reading is from ${date}`}</li>}
          {mayBeOffline && <li>{t`The device might be offline`}</li>}
          {mayBeOffline && <li>{t`There may be network issues`}</li>}
        </ul>
      )}
    </StateMessage>
  );
}
