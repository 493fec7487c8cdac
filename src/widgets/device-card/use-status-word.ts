import { useLingui } from '@lingui/react/macro';
import { statusOf } from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import type { AnyMetric } from '../../domain/metrics/metrics';
import { quietWord } from '../../i18n/flock-text';
import { statusText } from '../../i18n/metric-text';
import { useFarmStore } from '../../ui/farm-context';

/** Words a value's status. 'Offline' is kept for a device that is known to be so. */
export function useStatusWord(): (house: ShownHouse, metric: AnyMetric) => string {
  const { t, i18n } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  return (house, metric) => {
    const status = statusOf(house, metric);
    if (status === 'stale' && (house.online || !isLive)) return t`Out of Date`;
    if (status !== 'none') return statusText(i18n, metric, status);
    if (house[metric] !== undefined) return quietWord(i18n, house) || t`Outside`;
    return house.settings.notFitted.some((each) => each === metric)
      ? t`Not Fitted`
      : t`Nothing Received`;
  };
}
