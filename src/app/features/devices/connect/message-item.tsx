import type { MessageDescriptor } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Check, CircleAlert, CopyCheck, type LucideIcon, Minus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { HeardMessage } from '../../../../domain/api/connecting';
import type { SenderFormat } from '../../../../domain/devices/senders';
import { METRICS, UNITS } from '../../../../domain/metrics/metrics';
import { isolateName, isolateNumber } from '../../../../i18n/isolate';
import { metricLabel } from '../../../../i18n/metric-text';
import { formatNumber, formatValue } from '../../../../i18n/numbers';
import { Age } from '../../../../ui/age';
import { Badge } from '../../../../ui/badge';
import { useFormats } from '../../../../ui/farm-context';
import { Quantity } from '../../../../ui/quantity';
import type { Tone } from '../../../../ui/tone';
import { problemText } from './problem-text';

const OUTCOMES: Record<HeardMessage['outcome'], [MessageDescriptor, Tone, LucideIcon]> = {
  stored: [msg`Stored`, 'ok', Check],
  duplicate: [msg`Already stored`, 'unknown', CopyCheck],
  refused: [msg`Refused`, 'high', CircleAlert],
  ignored: [msg`Ignored`, 'unknown', Minus],
};

const FORMAT_NAMES: Record<SenderFormat, string> = {
  json: 'JSON',
  tasmota: 'Tasmota',
  esphome: 'ESPHome',
  thingsboard: 'ThingsBoard',
  senml: 'SenML',
  'things-stack': 'The Things Stack',
  chirpstack: 'ChirpStack',
};

function Values({ values }: NonNullable<HeardMessage['newest']>): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <dl className="heard-values">
      {METRICS.map((metric) => {
        if (!values[metric]) return null;
        const { value, raw } = values[metric];
        const sent = raw === null || raw === value ? null : isolateNumber(i18n, formatNumber(raw));
        return (
          <div key={metric}>
            <dt>{metricLabel(i18n, metric)}</dt>
            <dd>
              {value === null ? (
                t`Sensor Failed`
              ) : (
                <Quantity value={formatValue(metric, value)} unit={UNITS[metric]} />
              )}
              {sent && <span className="heard-note"> {t`(sent ${sent})`}</span>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

export function MessageItem({ message }: { message: HeardMessage }): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const { outcome, format, topic, newest, accepted, rejected, received_at } = message;
  const [label, tone, icon] = OUTCOMES[outcome];
  const unused = isolateName(i18n, message.unused.join(', '));
  const isDated = newest !== null && newest.timestamp !== received_at;
  const time = isDated ? formats.dateTime(Date.parse(newest.timestamp)) : '';
  const notes = [
    accepted > 1 &&
      t`${plural(accepted, { one: '# reading stored.', other: '# readings stored.' })}`,
    newest &&
      rejected > 0 &&
      t`${plural(rejected, { one: '# reading refused.', other: '# readings refused.' })}`,
    isDated && t`Dated ${time}.`,
    message.unused.length > 0 && t`Not used: ${unused}`,
  ].filter(Boolean);

  return (
    <li>
      <div className="heard-head">
        <Badge tone={tone} icon={icon}>
          {i18n._(label)}
        </Badge>
        <bdi dir="ltr" className="heard-source">
          {[format && FORMAT_NAMES[format], topic ?? 'HTTP'].filter(Boolean).join(' · ')}
        </bdi>
        <Age since={received_at} />
      </div>
      {newest && <Values {...newest} />}
      {message.problems.map((problem) => (
        <p key={problem.code}>{problemText(i18n, problem)}</p>
      ))}
      {notes.length > 0 && <p className="heard-note">{notes.join(' ')}</p>}
      {message.excerpt && (
        <details open={outcome === 'refused'}>
          <summary className="heard-note">{t`As it arrived`}</summary>
          <code className="copy-field-text" dir="ltr">
            {message.excerpt}
          </code>
        </details>
      )}
    </li>
  );
}
