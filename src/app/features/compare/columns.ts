import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { ComparedHouse } from '../../../domain/api/compare';
import { textField } from '../../../domain/history/readings-csv';
import { METRICS } from '../../../domain/metrics/metrics';
import { byName } from '../../../domain/text/name-order';
import { MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import { metricLabel } from '../../../i18n/metric-text';

export interface Column {
  key: string;
  label: string;
  /** Null where it was not measured. */
  of(house: ComparedHouse): number | null;
  decimals: number;
  /** A share of time inside the limits, where less is worse. */
  isInside?: boolean;
}

const percent = (share: number | undefined): number | null =>
  share === undefined ? null : share * 100;

export function columnsOf(i18n: I18n): Column[] {
  const minutes = (seconds: number | null) =>
    seconds === null ? null : (seconds * SECOND_MS) / MINUTE_MS;
  return [
    ...METRICS.map((metric): Column => {
      const name = metricLabel(i18n, metric);
      const label = i18n._(msg`${name} inside limits (%)`);
      return {
        key: metric,
        label,
        of: (house) => percent(house[metric]?.inside),
        decimals: 1,
        isInside: true,
      };
    }),
    {
      key: 'no_data',
      label: i18n._(msg`No temperature data (%)`),
      of: ({ temperature }) => percent(temperature?.no_data ?? 1),
      decimals: 1,
    },
    { key: 'alarms', label: i18n._(msg`Alarms`), of: (house) => house.alarms, decimals: 0 },
    {
      key: 'critical',
      label: i18n._(msg`Critical alarms`),
      of: (house) => house.critical_alarms,
      decimals: 0,
    },
    {
      key: 'unanswered',
      label: i18n._(msg`Never answered`),
      of: (house) => house.unanswered_alarms,
      decimals: 0,
    },
    {
      key: 'answer',
      label: i18n._(msg`Median time to answer (min)`),
      of: (house) => minutes(house.median_answer_seconds),
      decimals: 1,
    },
    {
      key: 'water',
      label: i18n._(msg`Water (litres a day)`),
      of: (house) => house.water_litres_a_day,
      decimals: 0,
    },
  ];
}

/** With no column, by farm and house. What was not measured comes last either way. */
export function sortHouses(
  houses: readonly ComparedHouse[],
  column: Column | undefined,
  isAscending: boolean,
): ComparedHouse[] {
  const sign = isAscending ? 1 : -1;
  const byPlace = (a: ComparedHouse, b: ComparedHouse): number =>
    byName({ name: a.farm_name }, { name: b.farm_name }) ||
    byName({ name: a.house_name }, { name: b.house_name });
  return [...houses].sort((a, b) => {
    if (!column) return sign * byPlace(a, b);
    const [first, second] = [column.of(a), column.of(b)];
    const gaps = Number(first === null) - Number(second === null);
    return gaps || sign * ((first ?? 0) - (second ?? 0)) || byPlace(a, b);
  });
}

export function comparisonCsv(
  i18n: I18n,
  houses: readonly ComparedHouse[],
  firstDay: number,
): string {
  const columns = columnsOf(i18n);
  const facts = [msg`Farm`, msg`House`, msg`Flock`, msg`Placed on`, msg`From day`, msg`To day`];
  const header = [...facts.map((label) => i18n._(label)), ...columns.map(({ label }) => label)];
  const lines = houses.map((house) => [
    ...[house.farm_name, house.house_name, house.flock.name ?? ''].map(textField),
    house.flock.placed_on,
    firstDay,
    house.last_day,
    ...columns.map(({ of, decimals }) => of(house)?.toFixed(decimals) ?? ''),
  ]);
  // Without a byte-order mark, Excel reads UTF-8 as the local code page.
  return `\ufeff${[header.map(textField), ...lines].map((line) => `${line.join()}\r\n`).join('')}`;
}
