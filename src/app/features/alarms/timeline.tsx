import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect } from 'react';
import type { Timeline as TimelineAnswer } from '../../../domain/api/alerts';
import { SECOND_MS } from '../../../domain/time/durations';
import { alarmMessage } from '../../../i18n/alarm-text';
import type { Resource } from '../../../store/resource';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Loaded } from '../../kit/page/loaded';
import { Entry } from './timeline-entry';
import '../../../ui/field.css';
import './timeline.css';

const LOOK_AGAIN_MS = 2 * SECOND_MS;
const DISPATCH_MS = 5 * SECOND_MS;

/** A message's result does not wake the store, so it is asked for while one is on its way. */
function useResults({ data, updatedAt = 0, loading, error }: Resource<TimelineAnswer>): void {
  const { refresh } = useFarmStore();
  const isOnItsWay =
    data !== undefined &&
    (updatedAt - Date.parse(data.alert.timestamp) < DISPATCH_MS ||
      data.timeline.some((entry) => entry.type === 'delivery' && entry.status === 'sending'));
  useEffect(() => {
    if (!isOnItsWay || loading || error) return;
    const timer = setTimeout(refresh, LOOK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [isOnItsWay, loading, error, refresh]);
}

function Entries({ alert, timeline }: TimelineAnswer): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const days = timeline.map(({ at }) => formats.date(Date.parse(at)));
  return (
    <>
      <p className="timeline-alarm">{alarmMessage(i18n, alert)}</p>
      <ol className="timeline" aria-label={t`Timeline`}>
        {timeline.map((entry, index) => (
          <li key={index} data-step={!('to' in entry)}>
            <time dateTime={entry.at}>
              {formats.timeWithSeconds(Date.parse(entry.at))}
              {days[index] !== days[index - 1] && <span>{days[index]}</span>}
            </time>
            <Entry entry={entry} alert={alert} />
          </li>
        ))}
      </ol>
    </>
  );
}

/** An alarm's life: raised, each message and its result, acknowledged, ended. */
export function Timeline({ alertId }: { alertId: string }): ReactElement {
  const { t } = useLingui();
  const path = `/sensor-alerts/${alertId}/timeline`;
  const resource = useFarmStore().resource<TimelineAnswer>(path).value;
  useResults(resource);
  return (
    <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
      {(data) => <Entries {...data} />}
    </Loaded>
  );
}
