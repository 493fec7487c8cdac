/* Keeps the bell by our server's own rule. Its rows last as long as the page, as its alarms do. */
import type { Alert } from '../../domain/api/alerts';
import type { Bell, BellReadState } from '../../domain/api/notifications';
import type { Summary } from '../../domain/api/summary';
import { catchUp, EMPTY_LOG, MAX_ROWS, withReadState } from '../../domain/notifications/bell-log';
import { describeBell } from '../../domain/notifications/describe-bell';
import {
  DEFAULT_DELIVERY_SETTINGS,
  type DeliveryChanges,
  withChanges,
} from '../../domain/notifications/settings';
import { toRecord } from './loose';

/** More than one page has rows, since each tab may have met other alarms. */
const MAX_IDS = 4 * MAX_ROWS;

/** Where the adapter keeps, for one user, what a basic server cannot. */
export interface AdapterStorage {
  read(): unknown;
  write(value: unknown): void;
}

interface BasicBell {
  look(summary: Summary, now: number): Bell;
  mark(readState: BellReadState): void;
  changeSettings(changes: DeliveryChanges): void;
}

const listOf = (value: unknown): string[] => (Array.isArray(value) ? value : []);

/** Only the page sees an alarm end: it has left the summary. */
function ended(alarm: Alert, { latest_readings: devices, now }: Summary): Alert {
  const device = devices.find(({ device_id }) => device_id === alarm.device_id);
  const isBack = alarm.alert_type === 'device_offline' && device?.online;
  return { ...alarm, resolved_at: now, resolved_reason: isBack ? 'reconnected' : null };
}

export function createBasicBell(storage: AdapterStorage): BasicBell {
  const alerts = new Map<string, Alert>();
  let log = EMPTY_LOG;
  let written: unknown;

  /** Read anew each time, for what another tab has changed. */
  function recall() {
    const { settings, read, removed } = toRecord(storage.read() ?? written);
    return {
      settings: withChanges(DEFAULT_DELIVERY_SETTINGS, toRecord(settings)),
      read: listOf(read),
      removed: listOf(removed),
    };
  }

  function note(change: Partial<ReturnType<typeof recall>>): void {
    written = { ...recall(), ...change };
    storage.write(written);
  }

  function look(summary: Summary, now: number): Bell {
    const { settings: chosen, ...readState } = recall();
    const settings = { ...chosen, emailUnavailable: 'not_offered' as const };
    for (const [id, alert] of alerts) {
      if (id in log.open) alerts.set(id, ended(alert, summary));
      else if (!log.entries.some(({ alarmId }) => alarmId === id)) alerts.delete(id);
    }
    for (const alarm of summary.alarms) alerts.set(alarm.id, alarm);
    const newIds = summary.alarms.map(({ id }) => id);
    log = withReadState(catchUp(log, { alerts, newIds, settings, now }), readState);
    return describeBell(log, { alerts, settings, now, timeZone: summary.farm.timezone });
  }

  return {
    look,
    mark({ read = [], removed = [] }) {
      const before = recall();
      note({
        read: [...before.read, ...read].slice(-MAX_IDS),
        removed: [...before.removed, ...removed].slice(-MAX_IDS),
      });
    },
    changeSettings: (changes) => note({ settings: withChanges(recall().settings, changes) }),
  };
}
