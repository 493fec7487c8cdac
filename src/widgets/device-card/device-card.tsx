import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Bird, ThermometerSun, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { DEVICE_ALARM_KINDS } from '../../domain/codes/alarm-kinds';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { unseenAlarms } from '../../domain/condition/urgency';
import type { HeatIndex } from '../../domain/flocks/heat-index';
import { isQuiet } from '../../domain/flocks/modes';
import { isMetric, METRICS } from '../../domain/metrics/metrics';
import { alarmTitle } from '../../i18n/alarm-text';
import { deviceName, houseName } from '../../i18n/device-name';
import { flockDayText } from '../../i18n/flock-text';
import { isolateName } from '../../i18n/isolate';
import { metricLabel, statusText } from '../../i18n/metric-text';
import { formatFixed } from '../../i18n/numbers';
import { Age } from '../../ui/age';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { SummaryPending } from '../../ui/connection-state';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { SEVERITY_TONES } from '../../ui/tone';
import { ConnectionBadge } from './connection-badge';
import { DeviceNotFound } from './device-not-found';
import { findSubject, type Subject } from './find-device';
import { ForecastNote } from './forecast-note';
import { MetricTile } from './metric-tile';
import { OtherValues } from './other-values';
import { shownMetrics } from './shown-metrics';
import { OfflineNotice, QuietNotice } from './silence-notices';
import { valueMarks } from './value-marks';
import './device-card.css';

const BAND_TONES = { none: 'unknown', moderate: 'warn', severe: 'high' } as const;

function HeatIndexBadge({ value, band }: HeatIndex): ReactElement {
  const { t } = useLingui();
  const bands = {
    none: t`no heat stress`,
    moderate: t`moderate heat stress`,
    severe: t`severe heat stress`,
  };
  const index = formatFixed(value, 1);
  return (
    <Badge
      tone={BAND_TONES[band]}
      variant={band === 'none' ? 'quiet' : 'soft'}
      icon={ThermometerSun}
    >
      {t`Heat index ${index}`}: {bands[band]}
    </Badge>
  );
}

/** The flock's age and target and, once the birds are old enough for it, the heat index. */
function FlockLine({ house }: { house: ShownHouse }): ReactElement | null {
  const { i18n } = useLingui();
  if (!house.flock) return null;
  return (
    <div className="flock-line" part="flock">
      <span className="flock-line-day">
        <Bird /> {flockDayText(i18n, house.flock)}
      </span>
      {house.heat_index && <HeatIndexBadge {...house.heat_index} />}
    </div>
  );
}

interface DeviceCardProps extends Subject {
  /** Makes the name a button. */
  onSelect?: (house: ShownHouse) => void;

  /** Shown under the values. */
  children?: ReactNode;
}

type HouseProps = Pick<DeviceCardProps, 'onSelect'> & { house: ShownHouse };

function HouseName({ house, onSelect }: HouseProps): ReactElement {
  const { i18n } = useLingui();
  const name = <bdi>{houseName(i18n, house)}</bdi>;
  if (!onSelect) return name;
  return (
    <button type="button" className="device-card-select" onClick={() => onSelect(house)}>
      {name}
    </button>
  );
}

function HouseFacts({ house }: HouseProps): ReactElement {
  const formats = useFormats();
  const { t } = useLingui();
  const { timestamp } = house;
  const count = house.devices.length;
  return (
    <div className="device-card-facts" part="facts">
      <span>
        {count > 1 ? (
          t({ message: plural(count, { one: '# device', other: '# devices' }) })
        ) : (
          <bdi>{house.device_id}</bdi>
        )}
      </span>
      {house.location && (
        <span>
          <bdi>{house.location}</bdi>
        </span>
      )}
      {timestamp && <time dateTime={timestamp}>{formats.dateTime(Date.parse(timestamp))}</time>}
    </div>
  );
}

/**
 * In pairs, so that four wrap as 4, 2 + 2 or a column, and never as 3 + 1. Beside what a house does
 * measure, what it does not takes only a line.
 */
function Tiles({ house }: HouseProps): ReactElement {
  const { i18n } = useLingui();
  const measured = METRICS.filter(
    (metric) => house[metric] !== undefined || house.statuses[metric] !== 'none',
  );
  const expected = shownMetrics(house).filter(isMetric);
  const tiled = measured.length > 0 ? measured : expected;
  const absent = expected.filter((metric) => !tiled.includes(metric));
  const pairs = [tiled.slice(0, 2), tiled.slice(2)].filter((pair) => pair.length > 0);
  return (
    <>
      {pairs.length > 0 && (
        <div className="device-card-tiles" part="tiles">
          {pairs.map((pair) => (
            <div key={pair[0]} className="device-card-pair">
              {pair.map((metric) => (
                <MetricTile key={metric} house={house} metric={metric} />
              ))}
            </div>
          ))}
        </div>
      )}
      {absent.length > 0 && (
        <div className="device-card-facts device-card-absent">
          {absent.map((metric) => (
            <span key={metric} {...valueMarks(house, metric)}>
              {metricLabel(i18n, metric)}: {statusText(i18n, metric, 'none')}
            </span>
          ))}
        </div>
      )}
    </>
  );
}

/** So that a house with four good values is not taken to be well with no power, or near a limit. */
function UnseenAlarms({ house }: HouseProps): ReactElement | null {
  const { i18n } = useLingui();
  const alarms = unseenAlarms(house);
  if (alarms.length === 0 && !house.forecast) return null;
  return (
    <div className="flock-line">
      {alarms.map((alarm) => (
        <Badge
          key={alarm.id}
          tone={SEVERITY_TONES[alarm.severity]}
          variant="solid"
          icon={TriangleAlert}
        >
          {alarmTitle(i18n, alarm)}
          {house.devices.length > 1 && DEVICE_ALARM_KINDS.includes(alarm.alert_type) && (
            <bdi>({alarm.device_name})</bdi>
          )}
        </Badge>
      ))}
      <ForecastNote house={house} />
    </div>
  );
}

/** A house, or one device of it: its connection and its current values. */
export function DeviceCard(props: DeviceCardProps): ReactElement {
  const { deviceId, houseId, onSelect, children } = props;
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const summary = store.summary.value.data;
  const house = summary && findSubject(summary, props);

  if (!house) {
    const notFound = <DeviceNotFound {...{ deviceId, houseId }} />;
    return <Card>{summary ? notFound : <SummaryPending />}</Card>;
  }

  const silent = store.link.value === 'live' && !isQuiet(house) ? house.silent : [];
  const names = silent.map((one) => isolateName(i18n, deviceName(i18n, one))).join(' · ');
  return (
    <Card
      aria-label={houseName(i18n, house)}
      title={<HouseName house={house} onSelect={onSelect} />}
      subtitle={<HouseFacts house={house} />}
      aside={
        <>
          <ConnectionBadge subject={house} />
          {house.timestamp && (
            <span className="device-card-activity" part="activity">
              {t`Last Activity:`} <Age since={house.timestamp} />
            </span>
          )}
        </>
      }
    >
      {isQuiet(house) && <QuietNotice subject={house} />}
      {names && (
        <OfflineNotice names={house.devices.length > 1 ? names : undefined}>
          {house.online
            ? t`Part of this house is not being watched.`
            : t`The air in this house is not being watched.`}
        </OfflineNotice>
      )}
      <UnseenAlarms house={house} />
      <FlockLine house={house} />
      <Tiles house={house} />
      <OtherValues house={house} />
      {children}
    </Card>
  );
}
