import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { HouseReport, ReportAlarm } from '../../../domain/api/report';
import { type Answers, sumAnswers } from '../../../domain/history/flock-report';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import { durationText } from '../../../i18n/age-text';
import { alarmTitle } from '../../../i18n/alarm-text';
import { formatNumber } from '../../../i18n/numbers';
import { useFormats } from '../../../ui/farm-context';
import { Table } from '../../../ui/table';
import { UNKNOWN } from './figure-cells';
import { FlockHeads } from './figure-tables';

/** With its minutes, or an answer after 119 of them would be reported as one hour. */
function Duration({ seconds }: { seconds?: number }): string {
  const { t, i18n } = useLingui();
  if (seconds === undefined) return UNKNOWN;
  const ms = seconds * SECOND_MS;
  const whole = durationText(i18n, ms);
  const restMs = ms % (ms < DAY_MS ? HOUR_MS : DAY_MS);
  if (ms < HOUR_MS || restMs < MINUTE_MS) return whole;
  const rest = durationText(i18n, restMs);
  return t`${whole} and ${rest}`;
}

export function AlarmTotals({ house }: { house: HouseReport }): ReactElement {
  const { t } = useLingui();
  const now = sumAnswers(house.alarms);
  const before = house.previous && sumAnswers(house.previous.alarms);
  const row = (title: string, show: (answers: Answers) => ReactElement | string): ReactElement => (
    <tr>
      <th scope="row">{title}</th>
      <td>{show(now)}</td>
      {before && <td>{show(before)}</td>}
    </tr>
  );
  return (
    <>
      <Table label={`${house.device_name}: ${t`Alarms`}`}>
        <FlockHeads title={t`Alarms`} house={house} />
        <tbody>
          {row(t`Alarms raised`, ({ raised }) => formatNumber(raised))}
          {row(t`Not acknowledged`, ({ unanswered }) => formatNumber(unanswered))}
          {row(t`Median time to acknowledge`, ({ medianSeconds }) => (
            <Duration seconds={medianSeconds} />
          ))}
          {row(t`Longest time to acknowledge`, ({ slowestSeconds }) => (
            <Duration seconds={slowestSeconds} />
          ))}
        </tbody>
      </Table>
      {now.raised === 0 && (
        <p className="report-note">{t`Imported readings and paused or empty houses raise no alarms, whatever the air was like.`}</p>
      )}
    </>
  );
}

function AlarmRow({ alarm }: { alarm: ReportAlarm }): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const { resolved_at, acknowledged_after_seconds: wait } = alarm;
  const raisedAt = Date.parse(alarm.raised_at);
  return (
    <tr>
      <th scope="row">{alarm.day}</th>
      <td>{formats.dateTime(raisedAt)}</td>
      <td>{alarmTitle(i18n, alarm)}</td>
      <td>
        {resolved_at ? (
          <Duration seconds={(Date.parse(resolved_at) - raisedAt) / SECOND_MS} />
        ) : (
          t`Still open`
        )}
      </td>
      {wait === null ? (
        <td data-tone="warn">{t`Not acknowledged`}</td>
      ) : (
        <td>
          <Duration seconds={wait} /> · <bdi>{alarm.acknowledged_by}</bdi>
        </td>
      )}
    </tr>
  );
}

export function AlarmList({ house }: { house: HouseReport }): ReactElement {
  const { t } = useLingui();
  return (
    <Table
      label={`${house.device_name}: ${t`Alarms raised`}`}
      headings={[t`Day`, t`Time`, t`Alarm`, t`Lasted`, t`First acknowledged after`]}
    >
      <tbody>
        {house.alarms.map((alarm) => (
          <AlarmRow key={alarm.id} alarm={alarm} />
        ))}
      </tbody>
    </Table>
  );
}
