import { useLingui } from '@lingui/react/macro';
import { Bird } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LatestReading } from '../../../domain/api/summary';
import type { Metric } from '../../../domain/metrics/metrics';
import { quantityText } from '../../../i18n/metric-text';
import { formatNumber } from '../../../i18n/numbers';
import { Notice } from '../../../ui/notice';
import { exactDuration } from '../../kit/fields/exact-duration';

/** Tells someone who edits a device's settings which of them a flock has put aside. */
export function FlockOverride({ device }: { device: LatestReading }): ReactElement | null {
  const { t, i18n } = useLingui();
  if (!device.flock) return null;
  const { settings } = device;
  const quantity = (metric: Metric, n: number): string =>
    quantityText(i18n, metric, formatNumber(n));
  const low = quantity('temperature', settings.temperatureLow);
  const high = quantity('temperature', settings.temperatureHigh);
  const co2 = quantity('co2', settings.co2High);
  const warning = quantity('ammonia', settings.ammoniaWarning);
  const ammonia = quantity('ammonia', settings.ammoniaHigh);
  const delay = exactDuration(i18n, settings.alarmDelaySeconds);
  return (
    <Notice
      icon={Bird}
      role="note"
      title={t`A flock sets this house's temperature, CO2 and ammonia limits, and its alarm delay.`}
      actions={<Link href="/flocks" className="button button-secondary">{t`Flocks`}</Link>}
    >
      {t`In force today: ${low} to ${high}, CO2 up to ${co2}, ammonia ${warning} and ${ammonia}, after ${delay}. What you save for those here applies when the flock ends. Everything else applies at once.`}
    </Notice>
  );
}
