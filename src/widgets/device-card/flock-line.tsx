import { useLingui } from '@lingui/react/macro';
import { Bird, ThermometerSun } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import type { HeatIndex } from '../../domain/flocks/heat-index';
import { flockDayText } from '../../i18n/flock-text';
import { formatFixed } from '../../i18n/numbers';
import { Badge } from '../../ui/badge';
import './flock-line.css';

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
export function FlockLine({ device }: { device: LatestReading }): ReactElement | null {
  const { i18n } = useLingui();
  if (!device.flock) return null;
  return (
    <div className="flock-line" part="flock">
      <span className="flock-line-day">
        <Bird /> {flockDayText(i18n, device.flock)}
      </span>
      {device.heat_index && <HeatIndexBadge {...device.heat_index} />}
    </div>
  );
}
