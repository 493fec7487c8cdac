import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect } from 'react';
import type { Alert, Timeline as TimelineAnswer, TimelineEntry } from '../../../domain/api/alerts';
import { isLimitAlarm } from '../../../domain/codes/alarm-kinds';
import { LIMIT_ALARMS } from '../../../domain/metrics/limits';
import { SECOND_MS } from '../../../domain/time/durations';
import { alarmMessage } from '../../../i18n/alarm-text';
import { isolateName } from '../../../i18n/isolate';
import { quantityText } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import type { Resource } from '../../../store/resource';
import { Badge } from '../../../ui/badge';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import type { Tone } from '../../../ui/tone';
import { Loaded } from '../../kit/page/loaded';
import { CHANNEL_WORDS, EVENT_WORDS, reasonText, STATUS_WORDS } from './timeline-text';
import '../../../ui/field.css';
import './timeline.css';

type Message = Extract<TimelineEntry, { event: string }>;
type Escalation = Extract<TimelineEntry, { type: 'escalation' }>;
type Step = Exclude<TimelineEntry, Message | Escalation>;

const TONES: Record<keyof typeof STATUS_WORDS, Tone> = {
  sending: 'accent',
  retrying: 'warn',
  delivered: 'ok',
  failed: 'high',
  held: 'unknown',
  skipped: 'warn',
};

function StepEntry({ step, alert }: { step: Step; alert: Alert }): ReactElement {
  const { i18n } = useLingui();
  const metric = isLimitAlarm(alert.alert_type) && LIMIT_ALARMS[alert.alert_type].metric;
  const limits = alert.threshold === null ? [] : [alert.threshold];
  return (
    <div>
      <p className="timeline-line">
        <strong>{i18n._(EVENT_WORDS[step.type])}</strong>
        {step.by && <bdi>{step.by}</bdi>}
        {metric && step.value !== null && (
          <span>{quantityText(i18n, metric, formatValue(metric, step.value, limits))}</span>
        )}
      </p>
      <p className="field-note">
        {step.type === 'resolved' ? (
          reasonText(i18n, alert.resolved_reason)
        ) : (
          <bdi>{step.note}</bdi>
        )}
      </p>
    </div>
  );
}

function MessageEntry({ message }: { message: Message }): ReactElement {
  const { t, i18n } = useLingui();
  const sent = message.type === 'delivery' ? message : null;
  const status = message.type === 'delivery' ? message.status : message.type;
  const attempts = sent?.attempts ?? 0;
  const { channel } = message;
  const facts = [
    channel && i18n._(CHANNEL_WORDS[channel]),
    message.event !== 'raised' && i18n._(EVENT_WORDS[message.event]),
    attempts > 1 && t`Attempts: ${attempts}`,
    reasonText(i18n, message.type === 'delivery' ? message.problem : message.reason),
  ];
  return (
    <div>
      <p className="timeline-line">
        <bdi>{message.to}</bdi>
        <Badge tone={TONES[status]}>{i18n._(STATUS_WORDS[status])}</Badge>
      </p>
      <p className="field-note">
        {facts.filter(Boolean).join(' · ')} {sent?.problem && <bdi>{sent.detail}</bdi>}
      </p>
    </div>
  );
}

function EscalationEntry({ turn }: { turn: Escalation }): ReactElement {
  const { t, i18n } = useLingui();
  const name = isolateName(i18n, turn.to ?? '');
  const texts = {
    called: t`Turn of ${name}`,
    passed_over: t`${name} could not be reached, and was passed over`,
    everyone: t`Nobody on the list could be reached, so everyone was told`,
  };
  return (
    <div>
      <p className="timeline-line">{texts[turn.outcome]}</p>
    </div>
  );
}

function Entry({ entry, alert }: { entry: TimelineEntry; alert: Alert }): ReactElement {
  if (entry.type === 'escalation') return <EscalationEntry turn={entry} />;
  return 'event' in entry ? (
    <MessageEntry message={entry} />
  ) : (
    <StepEntry step={entry} alert={alert} />
  );
}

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
