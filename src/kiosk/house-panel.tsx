import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { LatestReading } from '../domain/api/summary';
import { METRICS } from '../domain/metrics';
import { deviceName } from '../i18n/device-name';
import { classNames } from '../ui/class-names';
import { useFarmStore } from '../ui/farm-context';
import { STATUS_TONES, type Tone } from '../ui/tone';
import { ConnectionBadge } from '../widgets/device-card/connection-badge';
import { MetricTile } from '../widgets/device-card/metric-tile';
import type { HouseLayout } from './house-layout';
import './house-panel.css';

/** From here the small text can stay small, which leaves a line for the allowed range. */
const ROOMY_SCALE = 1.5;
const LONG_NAME_CHARACTERS = 22;
const FIVE_DIGITS = 9999.5;
const TROUBLE_GRAVEST_FIRST: Tone[] = ['high', 'low', 'warn'];

export interface HousePanelProps {
  device: LatestReading;
  layout: HouseLayout;
}

export function HousePanel({ device, layout }: HousePanelProps): ReactElement {
  const { i18n } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  const name = deviceName(i18n, device);
  const tones = METRICS.map((metric) => STATUS_TONES[device.statuses[metric]]);
  const isOffline = isLive && device.connection === 'offline';
  const trouble = isOffline ? 'high' : TROUBLE_GRAVEST_FIRST.find((tone) => tones.includes(tone));
  const className = classNames(
    'house-panel',
    layout.scale >= ROOMY_SCALE && 'house-panel-roomy',
    layout.hasTrend && 'house-panel-trends',
    name.length > LONG_NAME_CHARACTERS && 'house-panel-long-name',
    (device.co2 ?? 0) >= FIVE_DIGITS && 'house-panel-long-co2',
  );

  return (
    <section
      className={className}
      style={{ fontSize: `${layout.scale}em` }}
      data-tone={trouble}
      aria-label={name}
    >
      <div className="house-panel-header">
        <h2 dir="auto">{name}</h2>
        {isLive && !device.online && <ConnectionBadge device={device} />}
      </div>
      <div
        className="house-panel-tiles"
        style={{ gridTemplateColumns: `repeat(${layout.tileColumns}, minmax(0, 1fr))` }}
      >
        {METRICS.map((metric) => (
          <MetricTile key={metric} device={device} metric={metric} />
        ))}
      </div>
    </section>
  );
}
