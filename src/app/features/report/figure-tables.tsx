import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { HouseReport, Period } from '../../../domain/api/report';
import { WELFARE_LIMITS } from '../../../domain/history/flock-report';
import { type Metric, UNITS } from '../../../domain/metrics/metrics';
import { metricLabel, quantityText } from '../../../i18n/metric-text';
import { formatNumber } from '../../../i18n/numbers';
import { useFormats } from '../../../ui/farm-context';
import { Quantity } from '../../../ui/quantity';
import { Table } from '../../../ui/table';
import { HoursCell, type HoursCellProps, RangeCells, RangeHeads, ValueCell } from './figure-cells';

export interface SensorProps {
  house: HouseReport;
  metric: Metric;
}

type HoursColumn = Omit<HoursCellProps, 'hours'> & { title: string };

function welfareTitle(i18n: I18n, metric: Metric): string | null {
  const welfare = WELFARE_LIMITS[metric];
  if (welfare === undefined) return null;
  const limit = quantityText(i18n, metric, formatNumber(welfare));
  return i18n._(msg`Hours above ${limit}`);
}

/** With `metric`, only those that apply to it. */
function hoursColumns(i18n: I18n, house: HouseReport, metric?: Metric): HoursColumn[] {
  const welfare = metric && welfareTitle(i18n, metric);
  const columns: (HoursColumn | null)[] = [
    metric ? null : { title: i18n._(msg`Hours in range`), of: ['in_range'] },
    welfare ? null : { title: i18n._(msg`Hours too low`), of: ['below'], tone: 'low' },
    { title: i18n._(msg`Hours too high`), of: ['above'], tone: 'high' },
    welfare ? { title: welfare, of: ['over_welfare_limit'], tone: 'high' } : null,
    { title: i18n._(msg`Hours with no data`), of: ['no_data'], tone: 'warn' },
    house.pruned_before ? { title: i18n._(msg`Hours deleted`), of: ['pruned'] } : null,
  ];
  return columns.filter((column) => column !== null);
}

function HoursHeads({ columns }: { columns: HoursColumn[] }): ReactElement[] {
  return columns.map(({ title }) => (
    <th key={title} scope="col">
      {title}
    </th>
  ));
}

export function TotalsTable({ house }: Pick<SensorProps, 'house'>): ReactElement {
  const { t, i18n } = useLingui();
  const columns = hoursColumns(i18n, house);
  const before = house.previous?.total;
  const cells = (metric: Metric, period: Period): ReactElement => (
    <>
      <RangeCells metric={metric} figures={period[metric]} />
      {columns.map(({ title, ...column }) => (
        <HoursCell key={title} hours={period[metric].hours} {...column} />
      ))}
    </>
  );
  const gases = house.sensors.filter((metric) => metric in WELFARE_LIMITS);
  const overWelfare = (metric: Metric, period: Period): ReactElement => (
    <HoursCell hours={period[metric].hours} of={['over_welfare_limit']} tone="high" />
  );
  return (
    <>
      <Table label={`${house.device_name}: ${t`The whole flock`}`}>
        <thead>
          <tr>
            <th scope="col">{t`Sensor`}</th>
            <RangeHeads />
            <HoursHeads columns={columns} />
          </tr>
        </thead>
        {house.sensors.map((metric) => (
          <tbody key={metric}>
            <tr>
              <th scope="row">
                {metricLabel(i18n, metric)} <bdi dir="ltr">({UNITS[metric]})</bdi>
              </th>
              {cells(metric, house.total)}
            </tr>
            {before && (
              <tr className="report-previous">
                <th scope="row">{t`Previous flock`}</th>
                {cells(metric, before)}
              </tr>
            )}
          </tbody>
        ))}
      </Table>
      {gases.length > 0 && (
        <Table label={`${house.device_name}: ${t`Welfare limits`}`}>
          <FlockHeads title={t`Welfare limits`} house={house} />
          <tbody>
            {gases.map((metric) => (
              <tr key={metric}>
                <th scope="row">{`${metricLabel(i18n, metric)}: ${welfareTitle(i18n, metric)}`}</th>
                {overWelfare(metric, house.total)}
                {before && overWelfare(metric, before)}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </>
  );
}

export function FlockHeads({ title, house }: { title: string; house: HouseReport }): ReactElement {
  const { t } = useLingui();
  return (
    <thead className="report-flock-heads">
      <tr>
        <th scope="col">{title}</th>
        <th scope="col">{t`This flock`}</th>
        {house.previous && <th scope="col">{t`Previous flock`}</th>}
      </tr>
    </thead>
  );
}

export function DaysTable({ house, metric }: SensorProps): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const { days, previous } = house;
  const columns = hoursColumns(i18n, house, metric);
  const hasTarget = metric === 'temperature';
  return (
    <Table label={`${house.device_name}: ${metricLabel(i18n, metric)}`}>
      <thead>
        <tr>
          <th scope="col">{t`Day`}</th>
          <th scope="col">{t`Date`}</th>
          {hasTarget && <th scope="col">{t`Target`}</th>}
          <th scope="col">{t`Limits`}</th>
          <RangeHeads />
          <HoursHeads columns={columns} />
          {previous && <th scope="col">{t`Previous flock: mean`}</th>}
          {previous && <th scope="col">{t`Previous flock: hours out`}</th>}
        </tr>
      </thead>
      <tbody>
        {days.map(({ day, started_at, target, limits, [metric]: figures }) => {
          const { low, high } = limits[metric];
          const lead = low === undefined ? '≤ ' : `${formatNumber(low)}–`;
          const before = previous?.days[day]?.[metric];
          return (
            <tr key={day}>
              <th scope="row">{day}</th>
              <td>{formats.date(Date.parse(started_at))}</td>
              {hasTarget && <ValueCell metric={metric} value={target} />}
              <td>
                <Quantity value={lead + formatNumber(high)} />
              </td>
              <RangeCells metric={metric} figures={figures} />
              {columns.map(({ title, ...column }) => (
                <HoursCell key={title} hours={figures.hours} {...column} />
              ))}
              {previous && <ValueCell metric={metric} value={before?.mean} />}
              {previous && <HoursCell hours={before?.hours} of={['below', 'above']} />}
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
