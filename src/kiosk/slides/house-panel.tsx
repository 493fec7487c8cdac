import type { I18n } from '@lingui/core';
import { useLingui } from '@lingui/react/macro';
import { BellOff, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { hasSilence } from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { concernsOf, unseenAlarms } from '../../domain/condition/urgency';
import { isQuiet } from '../../domain/flocks/modes';
import { METRICS } from '../../domain/metrics/metrics';
import { alarmTitle } from '../../i18n/alarm-text';
import { deviceName } from '../../i18n/device-name';
import { flockDayText, quietWord, shortFlockDayText } from '../../i18n/flock-text';
import { Badge } from '../../ui/badge';
import { classNames } from '../../ui/class-names';
import { useFarmStore } from '../../ui/farm-context';
import { SEVERITY_TONES, type Tone, valueTone } from '../../ui/tone';
import { ConnectionBadge } from '../../widgets/device-card/connection-badge';
import { MetricTile } from '../../widgets/device-card/metric-tile';
import { Fit, readableSize } from '../frame/fit';
import type { HouseLayout, HouseShape } from '../rotation/house-layout';
import './house-panel.css';

/** From here the small text can stay small, which leaves a line for the allowed range. */
const ROOMY_SCALE = 1.5;
const NAME_EM = 1.5;
/** A longer name needs the badge's room. The tiles tell of a silence too. */
const MAX_NAME_BESIDE_BADGE = 24;
const MAX_NAME_BESIDE_FLOCK: Record<HouseShape, number> = {
  square: 12,
  wide: 24,
  line: 12,
  stack: 24,
};
const FIVE_DIGITS = 9999.5;
const TROUBLE_GRAVEST_FIRST: Tone[] = ['high', 'low', 'warn'];

interface HousePanelProps {
  device: ShownHouse;
  layout: HouseLayout;
}

/** As much of the flock's day and target as fits beside the house's name. */
export function shownFlock(i18n: I18n, device: ShownHouse, shape: HouseShape): string {
  const { flock } = device;
  if (!flock || deviceName(i18n, device).length > MAX_NAME_BESIDE_FLOCK[shape]) return '';
  if (shape !== 'line') return flockDayText(i18n, flock);
  return isQuiet(device) ? '' : shortFlockDayText(i18n, flock);
}

export function HouseTiles({ device }: Pick<HousePanelProps, 'device'>): ReactElement {
  const isCo2Long = (device.co2 ?? 0) >= FIVE_DIGITS;
  return (
    <div className={classNames('house-panel-tiles', isCo2Long && 'house-panel-long-co2')}>
      {METRICS.map((metric) => (
        <MetricTile key={metric} device={device} metric={metric} />
      ))}
    </div>
  );
}

/** The most urgent alarm that no tile tells of. */
export function TroubleBadge({ device }: Pick<HousePanelProps, 'device'>): ReactElement | null {
  const { i18n } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  if (isLive && device.online && hasSilence(device)) return <ConnectionBadge device={device} />;
  const [alarm] = unseenAlarms(device);
  if (!alarm) return null;
  return (
    <Badge tone={SEVERITY_TONES[alarm.severity]} variant="solid" icon={TriangleAlert}>
      {alarmTitle(i18n, alarm)}
    </Badge>
  );
}

export function HousePanel({ device, layout }: HousePanelProps): ReactElement {
  const { i18n } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  const name = deviceName(i18n, device);
  const unseen = unseenAlarms(device);
  const tones = [
    ...concernsOf(device).map(({ metric, status }) => valueTone(metric, status)),
    ...unseen.map(({ severity }) => SEVERITY_TONES[severity]),
  ];
  const isOffline = isLive && hasSilence(device) && !isQuiet(device);
  const trouble = isOffline ? 'high' : TROUBLE_GRAVEST_FIRST.find((tone) => tones.includes(tone));
  const hasBadgeRoom = layout.shape !== 'line' && name.length <= MAX_NAME_BESIDE_BADGE;
  const hasAlarmRoom = hasBadgeRoom && name.length <= MAX_NAME_BESIDE_FLOCK[layout.shape];
  const showsAlarm = !isOffline && hasAlarmRoom && unseen.length > 0;
  const flock = isOffline || showsAlarm ? '' : shownFlock(i18n, device, layout.shape);
  const className = classNames(
    `house-panel house-panel-${layout.shape}`,
    !layout.isTable && layout.scale >= ROOMY_SCALE && 'house-panel-roomy',
    layout.hasTrend && 'house-panel-trends',
  );

  return (
    <section
      className={className}
      style={{ fontSize: readableSize(layout.scale) }}
      data-tone={trouble}
    >
      <div className="house-panel-header">
        <Fit max={NAME_EM}>
          <h3>
            <bdi>{name}</bdi>
          </h3>
        </Fit>
        {isOffline && hasBadgeRoom && <ConnectionBadge device={device} />}
        {showsAlarm && <TroubleBadge device={device} />}
        {isQuiet(device) && (
          <BellOff className="house-panel-quiet" role="img" aria-label={quietWord(i18n, device)} />
        )}
        {flock && <span className="house-panel-flock">{flock}</span>}
      </div>
      <HouseTiles device={device} />
    </section>
  );
}
