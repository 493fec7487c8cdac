import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { DeviceConnection } from '../../../../domain/api/connecting';
import type { Device } from '../../../../domain/api/devices';
import type { Offsets } from '../../../../domain/metrics/faults';
import { ALL_METRICS, byMetric, METRICS, UNITS } from '../../../../domain/metrics/metrics';
import { isolateName, isolateNumber } from '../../../../i18n/isolate';
import { metricLabel } from '../../../../i18n/metric-text';
import { formatNumber } from '../../../../i18n/numbers';
import { Card } from '../../../../ui/card';
import { Notice } from '../../../../ui/notice';
import { Select } from '../../../../ui/select';
import { NumberField, readNumber } from '../../../kit/fields/number-field';
import { offsetRule } from '../../../kit/fields/offset-rule';
import { FormRow } from '../../../kit/forms/form';
import { SettingsForm } from '../../../kit/forms/settings-form';
import { useEdits } from '../../../kit/forms/use-edits';
import { Loaded } from '../../../kit/page/loaded';
import { HeardMessages } from './heard-messages';
import { SenderSettings } from './sender-settings';
import { type Connecting, useConnection } from './use-connection';
import './connect.css';

interface FormProps {
  connection: DeviceConnection;
  save: Connecting['save'];
}

/** One number cannot correct several probes, so it asks only of the metrics that have one. */
function OffsetsForm({ connection, save }: FormProps): ReactElement | null {
  const { t, i18n } = useLingui();
  const { offsets, several } = connection;
  const metrics = METRICS.filter((metric) => !several.includes(metric));
  const form = useEdits(byMetric((metric) => String(offsets[metric])));
  const typed = form.values;
  const [wasTried, setTried] = useState(false);
  const example = isolateNumber(i18n, '-0.5');
  const numbers = byMetric((metric) => readNumber(typed[metric], offsetRule(metric)));

  async function submit(): Promise<boolean> {
    setTried(true);
    const changed: Offsets = {};
    for (const metric of metrics.filter((each) => each in form.changes)) {
      const offset = numbers[metric];
      if (offset === null) return false;
      changed[metric] = offset;
    }
    await save({ offsets: changed });
    form.settle();
    return true;
  }

  if (metrics.length === 0) return null;
  return (
    <SettingsForm onSave={submit} isEdited={form.isEdited}>
      <p className="field-note">
        {t`Added to each new value. If the sensor reads 0.5 too high, enter ${example}. What it sent is kept too.`}
      </p>
      <FormRow>
        {metrics.map((metric) => (
          <NumberField
            key={metric}
            label={metricLabel(i18n, metric)}
            unit={UNITS[metric]}
            rule={offsetRule(metric)}
            value={typed[metric]}
            invalid={wasTried && numbers[metric] === null}
            onChange={(text) => form.edit({ [metric]: text })}
          />
        ))}
      </FormRow>
    </SettingsForm>
  );
}

function MappingForm({ connection: { numbers }, save }: FormProps): ReactElement {
  const { t, i18n } = useLingui();
  const form = useEdits(Object.fromEntries(numbers.map(({ key, metric }) => [key, metric])));
  const options = [
    { value: '' as const, label: t`Not used` },
    ...ALL_METRICS.map((value) => {
      const unit = UNITS[value] && ` (${isolateNumber(i18n, UNITS[value])})`;
      return { value, label: metricLabel(i18n, value) + unit };
    }),
  ];

  async function submit(): Promise<void> {
    for (const [key, metric = null] of Object.entries(form.changes)) {
      await save({ mapping: { key, metric } });
    }
    form.settle();
  }

  return (
    <SettingsForm onSave={submit} isEdited={form.isEdited}>
      <p className="field-note">
        {t`Choose a metric for a number, and from the next message it is a sensor of this house.`}
      </p>
      <div className="connect-numbers">
        {numbers.map(({ key, example }) => {
          const name = isolateName(i18n, key);
          const sent = isolateNumber(i18n, formatNumber(example));
          return (
            <Select
              key={key}
              label={`${name} ${t`(sent ${sent})`}`}
              value={form.values[key] ?? ''}
              options={options}
              onChange={(value) => form.edit({ [key]: value || null })}
            />
          );
        })}
      </div>
    </SettingsForm>
  );
}

interface ConnectSectionProps {
  device: Device;
  /** It has never reported. */
  isNew: boolean;
}

export function ConnectSection({ device, isNew }: ConnectSectionProps): ReactElement {
  const { t } = useLingui();
  const { resource, save } = useConnection(device.id);
  const title = t`Connect`;
  return (
    <Card
      aria-label={title}
      title={title}
      subtitle={t`Choose what sends the readings, and copy its settings.`}
    >
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {(connection) => (
          <>
            {connection.not_understood && (
              <Notice tone="warn" title={t`This device sends numbers that are not understood.`}>
                {t`Say what they measure under “Other numbers”, below.`}
              </Notice>
            )}
            <div className="connect-columns">
              <SenderSettings device={device} connection={connection} save={save} />
              <HeardMessages deviceId={device.id} startsWatching={isNew} />
            </div>
            {connection.numbers.length > 0 && (
              <details
                className="connect-more"
                open={
                  connection.not_understood ||
                  connection.numbers.some(({ metric }) => metric) ||
                  undefined
                }
              >
                <summary>{t`Other numbers`}</summary>
                <MappingForm connection={connection} save={save} />
              </details>
            )}
            <details
              className="connect-more"
              open={Object.values(connection.offsets).some(Boolean) || undefined}
            >
              <summary>{t`Calibration offsets`}</summary>
              {connection.several.length > 0 && (
                <p>
                  <Link href={`/houses/${device.house_id}`}>
                    {t`Where it has several probes, set each one's offset on the house's page.`}
                  </Link>
                </p>
              )}
              <OffsetsForm connection={connection} save={save} />
            </details>
          </>
        )}
      </Loaded>
    </Card>
  );
}
