import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Flock } from '../../../domain/api/flocks';
import type { HouseReport, StayReport } from '../../../domain/api/report';
import { METRICS, UNITS } from '../../../domain/metrics/metrics';
import { isolateName } from '../../../i18n/isolate';
import { metricLabel } from '../../../i18n/metric-text';
import { Card } from '../../../ui/card';
import { useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { flockTitle } from '../flocks/preset-text';
import { AlarmList, AlarmTotals } from './alarm-tables';
import { DaysPicture } from './days-picture';
import { DaysTable, TotalsTable } from './figure-tables';

interface HouseProps {
  house: HouseReport;
}

function Dates({ days }: Pick<StayReport, 'days'>): string {
  const { t } = useLingui();
  const formats = useFormats();
  const [first, last] = [days[0], days[days.length - 1]];
  if (!first || !last) return '';
  const from = formats.date(Date.parse(first.started_at));
  const to = formats.date(Date.parse(last.started_at));
  const { day } = last;
  return t`Days 0 to ${day}, from ${from} to ${to}.`;
}

function Summary({ house }: HouseProps): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const { previous, pruned_before, sensors } = house;
  const time = pruned_before && formats.dateTime(Date.parse(pruned_before));
  const name = previous && isolateName(i18n, flockTitle(i18n, previous.flock));
  const silent = METRICS.filter((metric) => !sensors.includes(metric));
  const isSplit = sensors.some((metric) => house.total[metric].hours.above_and_below > 0);
  const missing = new Intl.ListFormat(i18n.locale).format(
    silent.map((metric) => metricLabel(i18n, metric)),
  );
  return (
    <Card title={<bdi>{house.device_name}</bdi>} subtitle={<Dates days={house.days} />}>
      {time && (
        <Notice tone="warn" role="note">
          {t`Readings from before ${time} have been deleted. Their daily minimum, mean and maximum remain, but their hours cannot be counted.`}
        </Notice>
      )}
      {silent.length > 0 && (
        <Notice tone="unknown" role="note">{t`No data during this flock: ${missing}.`}</Notice>
      )}
      {sensors.length > 0 && <TotalsTable house={house} />}
      <AlarmTotals house={house} />
      <p className="report-note">
        {previous ? (
          <>
            {t`The previous flock is ${name}.`} <Dates days={previous.days} />
          </>
        ) : (
          t`This house has no earlier flock to compare with.`
        )}{' '}
        {t`Each reading counts until the next, by the limits of its own day. Time in which a sensor was silent, failed or suspect is no data, and is never in range.`}{' '}
        {isSplit &&
          t`At times one probe was too high while another was too low. Those hours count as both.`}{' '}
        {t`Time with the alarms paused or off is counted like any other, so hours out of range may have no alarm.`}
      </p>
    </Card>
  );
}

export function HouseSection({ house, flock }: HouseProps & { flock: Flock }): ReactElement {
  const { t, i18n } = useLingui();
  // On paper each part has a sheet of its own, which must say what it belongs to.
  const whose = (
    <>
      <bdi>{house.device_name}</bdi> · <bdi>{flockTitle(i18n, flock)}</bdi>
    </>
  );
  return (
    <div className="report-house">
      <Summary house={house} />
      {house.sensors.map((metric) => (
        <Card
          key={metric}
          className="report-sensor"
          headingLevel={3}
          title={
            <>
              {metricLabel(i18n, metric)} <bdi dir="ltr">({UNITS[metric]})</bdi>
            </>
          }
          subtitle={whose}
        >
          <DaysPicture house={house} metric={metric} />
          <DaysTable house={house} metric={metric} />
        </Card>
      ))}
      {house.alarms.length > 0 && (
        <Card className="report-alarms" headingLevel={3} title={t`Alarms`} subtitle={whose}>
          <AlarmList house={house} />
        </Card>
      )}
    </div>
  );
}
