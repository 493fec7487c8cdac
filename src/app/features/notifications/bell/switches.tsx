import type { ReactElement } from 'react';
import type { NotificationSettings } from '../../../../domain/api/notifications';
import type { DeliveryChanges } from '../../../../domain/notifications/settings';
import { Checkbox } from '../../../../ui/checkbox';

export interface SettingsGroupProps {
  settings: NotificationSettings;
  onChange: (changes: DeliveryChanges) => void;
}

export interface SwitchesProps<Name extends string> {
  values: NoInfer<Record<Name, boolean>>;
  switches: readonly { name: Name; label: string; hint?: string; isUnavailable?: boolean }[];
  onChange: (change: NoInfer<Partial<Record<Name, boolean>>>) => void;
}

export function Switches<Name extends string>(props: SwitchesProps<Name>): ReactElement[] {
  const { values, switches, onChange } = props;
  return switches.map(({ name, isUnavailable, ...words }) => (
    <Checkbox
      key={name}
      {...words}
      checked={values[name] && !isUnavailable}
      disabled={isUnavailable}
      onChange={(on) => onChange({ [name]: on } as Record<Name, boolean>)}
    />
  ));
}
