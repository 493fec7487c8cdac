import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Alert, TimelineEntry } from '../../../domain/api/alerts';
import { isLimitAlarm, LIMIT_ALARMS } from '../../../domain/codes/alarm-kinds';
import { isolateName } from '../../../i18n/isolate';
import { quantityText } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import { Badge } from '../../../ui/badge';
import type { Tone } from '../../../ui/tone';
import { CHANNEL_WORDS, EVENT_WORDS, reasonText, STATUS_WORDS } from './timeline-text';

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
  return (
    <div>
      <p className="timeline-line">
        <strong>{i18n._(EVENT_WORDS[step.type])}</strong>
        {step.by && <bdi>{step.by}</bdi>}
        {metric && step.value !== null && (
          <span>{quantityText(i18n, metric, formatValue(metric, step.value))}</span>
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
  const channel = message.type === 'held' ? undefined : message.channel;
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

export function Entry({ entry, alert }: { entry: TimelineEntry; alert: Alert }): ReactElement {
  if (entry.type === 'escalation') return <EscalationEntry turn={entry} />;
  return 'event' in entry ? (
    <MessageEntry message={entry} />
  ) : (
    <StepEntry step={entry} alert={alert} />
  );
}
