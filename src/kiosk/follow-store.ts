import { effect } from '@preact/signals-react';
import type { Summary } from '../domain/api/summary';
import { MINUTE_MS } from '../domain/time/durations';
import type { FarmStore } from '../store/farm-store';
import type { Reloader } from './maintenance/reloader';
import { keepSummary } from './memory';

/** A television's flash memory wears out, so the summary is not saved at every answer. */
const KEEP_EVERY_MS = 5 * MINUTE_MS;

/** What must not wait for the next save: how the screen looks, and which alarms are open. */
function gistOf({ display, alarms, latest_readings: devices }: Summary): string {
  const answers = alarms.map((alarm) => [alarm.id, alarm.acknowledged_at]);
  return JSON.stringify([display, answers, devices.length]);
}

/** Saves the summary for a start without the server, and tells the reloader when to act. */
export function followStore(store: FarmStore, reloader: Reloader): () => void {
  let kept = { at: 0, gist: '' };
  let reloads: number | undefined;
  let wasAway = false;

  function onAnswer(summary: Summary): void {
    const latest = { at: Date.parse(summary.now), gist: gistOf(summary) };
    if (latest.gist !== kept.gist || Math.abs(latest.at - kept.at) >= KEEP_EVERY_MS) {
      keepSummary(summary);
      kept = latest;
    }
    if (reloads !== undefined && summary.display?.reloads !== reloads) reloader.order();
    // A server that comes back may be a new release.
    else if (wasAway) reloader.check();
    reloads = summary.display?.reloads;
    wasAway = false;
  }

  return effect(() => {
    const { data, error } = store.summary.value;
    const link = store.link.value;
    if (error) wasAway = true;
    else if (link === 'live' && data) onAnswer(data);
    if (link === 'refused' && kept.gist !== 'refused') {
      keepSummary(undefined);
      kept = { at: 0, gist: 'refused' };
    }
  });
}
