import { useLingui } from '@lingui/react/macro';
import { Timer } from 'lucide-react';
import type { ReactElement } from 'react';
import { Card } from '../../../../ui/card';
import { exactDuration } from '../../../kit/fields/exact-duration';
import { NumberField } from '../../../kit/fields/number-field';
import { FormRow } from '../../../kit/forms/form';
import type { DeviceSettingsForm } from './use-settings-form';

export interface TimingSettingsProps {
  form: DeviceSettingsForm;
  windowSeconds: number;
}

export function TimingSettings({ form, windowSeconds }: TimingSettingsProps): ReactElement {
  const { t, i18n } = useLingui();
  const inUse = exactDuration(i18n, windowSeconds);
  return (
    <Card
      title={
        <>
          <Timer /> {t`Timing`}
        </>
      }
    >
      <FormRow>
        <NumberField
          label={t`Offline window`}
          unit={t`seconds`}
          placeholder={t`Automatic`}
          hint={t`How long the device may be silent before it counts as offline. Leave it blank to follow the device's own pace. In use now: ${inUse}.`}
          {...form.field('offlineAfterSeconds')}
        />
        <NumberField
          label={t`Alarm delay`}
          unit={t`seconds`}
          hint={t`How long a value must stay outside its limits before the alarm. At 0 it sounds at once.`}
          {...form.field('alarmDelaySeconds')}
        />
      </FormRow>
    </Card>
  );
}
