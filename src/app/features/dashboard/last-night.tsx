import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { HouseSeries } from '../../../domain/api/houses';
import type { Series } from '../../../domain/api/readings';
import type { ShownHouse } from '../../../domain/condition/shown-house';
import { UNITS } from '../../../domain/metrics/metrics';
import { DAY_MS, HOUR_MS, MINUTE_MS, toIso } from '../../../domain/time/durations';
import { createWallClock, instantsOf } from '../../../domain/time/wall-clock';
import { formatValue } from '../../../i18n/numbers';
import { useFarmStore } from '../../../ui/farm-context';
import { Quantity } from '../../../ui/quantity';
import { useMay } from '../../base/access';
import { devicePath, housePath } from '../../base/paths';

const HALF_NIGHT_MS = 6 * HOUR_MS;
const REFRESH_MS = 10 * MINUTE_MS;

/** From 18:00 yesterday until 06:00 today, by the farm's clock. */
export function lastNightOf(now: number, timeZone: string): { startDate: string; endDate: string } {
  const clock = createWallClock(timeZone);
  const midnight = Math.floor(clock(now) / DAY_MS) * DAY_MS;
  return {
    startDate: toIso(instantsOf(clock, midnight - HALF_NIGHT_MS).first),
    endDate: toIso(instantsOf(clock, midnight + HALF_NIGHT_MS).first - 1),
  };
}

/** The lowest and highest temperature of each hour. A basic server knows only devices. */
function useNightExtremes(house: ShownHouse): number[] {
  const store = useFarmStore();
  const hasHouses = useMay('connect-devices');
  const summary = store.summary.value.data;
  if (!summary) return [];
  const query = {
    interval: 'hour',
    ...lastNightOf(Date.parse(summary.now), summary.farm.timezone),
  };
  const options = { followsChanges: false, everyMs: REFRESH_MS };
  if (hasHouses) {
    const path = `${housePath(house.house_id)}/series`;
    const hours = store.resource<HouseSeries>(path, query, options).value.data?.house ?? [];
    return hours.flatMap(({ min, max }) => [min, max]);
  }
  const path = `${devicePath(house.id)}/readings`;
  const hours = store.resource<Series>(path, query, options).value.data?.readings ?? [];
  return hours.flatMap((hour) => [hour.temperature_min ?? [], hour.temperature_max ?? []].flat());
}

/** Of any of the house's alarm sensors. Nothing where none reported. */
export function LastNight({ house }: { house: ShownHouse }): ReactElement | null {
  const { t } = useLingui();
  const values = useNightExtremes(house);
  if (values.length === 0) return null;
  const ends = [Math.min(...values), Math.max(...values)];
  return (
    <span className="last-night">
      <span className="last-night-label">{t`Last night`}</span>{' '}
      <Quantity
        value={ends.map((end) => formatValue('temperature', end)).join(' – ')}
        unit={UNITS.temperature}
      />
    </span>
  );
}
