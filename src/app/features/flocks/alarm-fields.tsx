import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { UNITS } from '../../../domain/metrics/metrics';
import { NumberField } from '../../kit/fields/number-field';
import { readNumber } from '../../kit/fields/number-rule';
import { FormRow } from '../../kit/forms/form';
import { type AlarmName, alarmRule, type FlockDraft } from './flock-draft';

export interface AlarmFieldsProps {
  alarms: FlockDraft['alarms'];
  faults: readonly string[];
  onChange: (alarms: FlockDraft['alarms']) => void;
}

export function AlarmFields({ alarms, faults, onChange }: AlarmFieldsProps): ReactElement {
  const { t } = useLingui();
  const field = (name: AlarmName, label: string, unit: string, hint?: string): ReactElement => {
    const rule = alarmRule(name);
    const isAtFault = faults.includes(name);
    return (
      <NumberField
        {...{ name, label, unit, hint, rule }}
        value={alarms[name]}
        invalid={isAtFault && readNumber(alarms[name], rule) === null}
        error={isAtFault && t`The warning must be below the high limit.`}
        onChange={(text) => onChange({ ...alarms, [name]: text })}
      />
    );
  };
  return (
    <>
      <FormRow>
        {field('below', t`Alarm below the target by`, UNITS.temperature)}
        {field('above', t`Alarm above the target by`, UNITS.temperature)}
        {field(
          'alarmDelaySeconds',
          t`Alarm delay`,
          t`seconds`,
          t`A value far past its limit skips it.`,
        )}
      </FormRow>
      <FormRow>
        {field('co2High', t`CO2 High`, UNITS.co2)}
        {field('ammoniaWarning', t`Ammonia Warning`, UNITS.ammonia)}
        {field('ammoniaHigh', t`Ammonia High`, UNITS.ammonia)}
      </FormRow>
      <FormRow>
        {field(
          'riseDegrees',
          t`Alarm on a fast rise of`,
          UNITS.temperature,
          t`Leave it blank for no such alarm.`,
        )}
        {field('riseMinutes', t`Within`, t`minutes`)}
      </FormRow>
    </>
  );
}
