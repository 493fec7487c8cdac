import type { Alert } from '../../domain/api/alerts';
import type { Summary } from '../../domain/api/summary';
import { KEPT_NOTICES } from './notices';

/** For a basic server, whose alarms are worked out in the page: only the page sees them end. */
export function withEnded(before: readonly Alert[], summary: Summary): Alert[] {
  const end = (alarm: Alert): Alert => {
    const device = summary.latest_readings.find((each) => each.device_id === alarm.device_id);
    const isBack = alarm.alert_type === 'device_offline' && device?.online;
    return { ...alarm, resolved_at: summary.now, resolved_reason: isBack ? 'reconnected' : null };
  };
  const ended = before
    .filter((alarm) => !summary.alarms.some(({ id }) => id === alarm.id))
    .map((alarm) => (alarm.resolved_at ? alarm : end(alarm)));
  return [...summary.alarms, ...ended.slice(0, KEPT_NOTICES)];
}
