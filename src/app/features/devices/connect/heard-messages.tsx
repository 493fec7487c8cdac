import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import {
  Check,
  CircleAlert,
  CopyCheck,
  Eye,
  EyeOff,
  type LucideIcon,
  Minus,
  RadioTower,
} from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { HeardMessage } from '../../../../domain/api/connecting';
import type { Problem, ProblemCode, SenderFormat } from '../../../../domain/devices/senders';
import { ALL_METRICS, UNITS } from '../../../../domain/metrics/metrics';
import { entriesOf, metricOf } from '../../../../domain/metrics/sensors';
import { isolateName, isolateNumber } from '../../../../i18n/isolate';
import { contactText, metricLabel } from '../../../../i18n/metric-text';
import { formatNumber, formatValue } from '../../../../i18n/numbers';
import { Age } from '../../../../ui/age';
import { Badge } from '../../../../ui/badge';
import { Button } from '../../../../ui/button';
import { useFarmStore, useFormats } from '../../../../ui/farm-context';
import { Quantity } from '../../../../ui/quantity';
import { StateMessage } from '../../../../ui/state-message';
import type { Tone } from '../../../../ui/tone';
import { devicePath } from '../../../base/paths';
import { Loaded } from '../../../kit/page/loaded';
import './connect.css';

const TEXTS: Record<ProblemCode, (detail: string) => MessageDescriptor> = {
  no_reading: () => msg`It holds no reading.`,
  unknown_numbers: (keys) => msg`No metric is known for these numbers: ${keys}`,
  not_decoded: () => msg`The network did not decode it. Give the sensor a payload formatter there.`,
  retained: () => msg`The broker kept it from earlier, so its age is unknown.`,
  malformed_json: () => msg`It is not valid JSON.`,
  too_large: () => msg`That is too much to send at once.`,
  too_deep: () => msg`It is nested too deeply.`,
  too_many_readings: () => msg`Too many readings at once. Send them in smaller parts.`,
  too_many_names: () => msg`It has too many different fields.`,
  too_many_sensors: (keys) => msg`The device has no room for more sensors. Not taken: ${keys}`,
  bad_sensor: (key) =>
    msg`${key} was not taken. A sensor needs a short key of its own, and a metric.`,
  empty: () => msg`It is empty.`,
  not_an_object: () => msg`A reading must be a JSON object.`,
  no_metric: () => msg`No field is named for a metric, such as temperature.`,
  not_a_number: (field) => msg`${field} is not a number.`,
  unknown_unit: (unit) => msg`The unit ${unit} is not known.`,
  unknown_extension: (field) => msg`The SenML field ${field} is not supported.`,
  bad_time: (field) => msg`${field} cannot be read as a time.`,
  needs_time: () => msg`It may be old, and carries no time of its own.`,
  time_too_old: () => msg`It is dated before 2000. Set the device's clock.`,
  time_ahead: () => msg`It is dated in the future. Check the device's clock.`,
  other_eui: (eui) => msg`It comes from another sensor, ${eui}.`,
};

function problemText(i18n: I18n, { code, detail = '' }: Problem): string {
  return i18n._(TEXTS[code](isolateName(i18n, detail)));
}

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
  shelly: 'Shelly',
  zigbee2mqtt: 'Zigbee2MQTT',
  'rtl-433': 'rtl_433',
  thingsboard: 'ThingsBoard',
  senml: 'SenML',
  'things-stack': 'The Things Stack',
  chirpstack: 'ChirpStack',
};

function Values({ values, names }: NonNullable<HeardMessage['newest']>): ReactElement {
  const { t, i18n } = useLingui();
  const sensors = ALL_METRICS.flatMap((metric) =>
    entriesOf(values).filter(([channel]) => metricOf(channel) === metric),
  );
  return (
    <dl className="heard-values">
      {sensors.map(([channel, { value, raw }]) => {
        const metric = metricOf(channel);
        const name = names?.[channel] ?? metric;
        const sent = raw === null || raw === value ? null : isolateNumber(i18n, formatNumber(raw));
        return (
          <div key={channel}>
            <dt>
              {metricLabel(i18n, metric)}
              {name !== metric && (
                <>
                  {' '}
                  · <bdi>{name}</bdi>
                </>
              )}
            </dt>
            <dd>
              {value === null
                ? t`Sensor Failed`
                : contactText(i18n, metric, value) || (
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

function MessageItem({ message }: { message: HeardMessage }): ReactElement {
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
    message.unused.length > 0 &&
      !message.problems.some(({ code }) => code === 'unknown_numbers') &&
      t`Not used: ${unused}`,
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

function MessageList({ deviceId }: { deviceId: string }): ReactElement {
  const { t } = useLingui();
  const path = `${devicePath(deviceId)}/messages`;
  const resource = useFarmStore().resource<{ messages: HeardMessage[] }>(path).value;
  return (
    <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
      {({ messages }) =>
        messages.length === 0 ? (
          <StateMessage icon={RadioTower} title={t`Waiting for a message`}>
            {t`It appears here as it arrives. One with a wrong key or address never does.`}
          </StateMessage>
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          <ol className="heard" aria-label={t`Last messages`} tabIndex={0}>
            {messages.map((message) => (
              <MessageItem key={message.id} message={message} />
            ))}
          </ol>
        )
      }
    </Loaded>
  );
}

interface HeardMessagesProps {
  deviceId: string;
  startsWatching: boolean;
}

/** Watching makes the server keep every message, so a working device's page does not start it. */
export function HeardMessages({ deviceId, startsWatching }: HeardMessagesProps): ReactElement {
  const { t } = useLingui();
  const [isWatching, setWatching] = useState(startsWatching);
  return (
    <div className="connect-messages">
      <div className="connect-messages-head">
        <h3>{t`Last messages`}</h3>
        <Button icon={isWatching ? EyeOff : Eye} onClick={() => setWatching(!isWatching)}>
          {isWatching ? t`Stop watching` : t`Watch messages`}
        </Button>
      </div>
      {isWatching ? (
        <MessageList deviceId={deviceId} />
      ) : (
        <p className="field-note">
          {t`See each message arrive, with what was understood and why anything was refused. Refusals are kept even while nobody watches.`}
        </p>
      )}
    </div>
  );
}
