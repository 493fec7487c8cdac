import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { HouseSensor, SensorChange } from '../../../domain/api/houses';
import { UNITS } from '../../../domain/metrics/metrics';
import { SENSOR_USES, type SensorUse } from '../../../domain/metrics/sensors';
import { isolateNumber } from '../../../i18n/isolate';
import { USE_NAMES } from '../../../i18n/metric-text';
import { useFarmStore } from '../../../ui/farm-context';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { offsetRule } from '../../kit/fields/offset-rule';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { sensorName, sensorPath } from './sensor-value';

const USE_MEANINGS: Record<SensorUse, MessageDescriptor> = {
  alarm: msg`Counts for the house's value, and is held against its limits.`,
  record: msg`Kept and charted, but never judged.`,
  outside: msg`The farm's weather, shown beside the houses.`,
  off: msg`Shows no value and raises no alarm.`,
};

interface UseFieldProps {
  value: SensorUse;
  onChange: (use: SensorUse) => void;
}

function UseField({ value, onChange }: UseFieldProps): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <fieldset className="sensor-uses">
      <legend className="field-label">{t`Use`}</legend>
      {SENSOR_USES.map((use) => (
        <label key={use}>
          <input type="radio" name="use" checked={use === value} onChange={() => onChange(use)} />
          <span>
            {i18n._(USE_NAMES[use])} <span className="field-note">{i18n._(USE_MEANINGS[use])}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

interface SensorDialogProps {
  sensor: HouseSensor;
  onClose: () => void;
}

export function SensorDialog({ sensor, onClose }: SensorDialogProps): ReactElement {
  const { t, i18n } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  // Only what is touched is sent, so that a label made from the key is not saved as a name.
  const [edits, setEdits] = useState<{ label?: string; use?: SensorUse; offset?: string }>({});
  const [wasTried, setTried] = useState(false);
  const rule = offsetRule(sensor.metric);
  const offset = edits.offset === undefined ? undefined : readNumber(edits.offset || '0', rule);
  const example = isolateNumber(i18n, '-0.5');

  async function save(): Promise<void> {
    setTried(true);
    if (offset === null) return;
    const body: SensorChange = { label: edits.label?.trim(), use: edits.use, offset };
    await client.request(sensorPath(sensor), { method: 'PUT', body });
    announce(t`Sensor saved`);
    onClose();
  }

  return (
    <Dialog title={sensorName(i18n, sensor)} onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <TextField
          label={t`Name`}
          hint={t`Where it hangs, such as “far end”. An alarm says this after the house's name.`}
          maxLength={100}
          autoComplete="off"
          value={edits.label ?? sensor.label ?? ''}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setEdits({ ...edits, label: event.target.value })}
        />
        <UseField value={edits.use ?? sensor.use} onChange={(use) => setEdits({ ...edits, use })} />
        {rule.max > 0 && (
          <NumberField
            label={t`Offset`}
            unit={UNITS[sensor.metric]}
            hint={t`Added to each new value. If the sensor reads 0.5 too high, enter ${example}. What it sent is kept too.`}
            rule={rule}
            value={edits.offset ?? String(sensor.offset)}
            invalid={wasTried && offset === null}
            onChange={(text) => setEdits({ ...edits, offset: text })}
          />
        )}
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions busy={action.busy} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
