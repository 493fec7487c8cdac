import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { deviceName } from '../../../i18n/device-name';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import '../../kit/fields/house-picker.css';

export interface FlockHousesProps {
  /** The flock that is being edited. */
  flockId?: string;
  value: string[];
  invalid: boolean;
  onChange: (devices: string[]) => void;
}

/** Says which houses hold another flock, since this one would take over from it. */
export function FlockHouses({ flockId, value, invalid, onChange }: FlockHousesProps): ReactElement {
  const { t, i18n } = useLingui();
  const houses = useFarmStore().summary.value.data?.latest_readings ?? [];
  return (
    <fieldset className="house-picker" aria-invalid={invalid || undefined} tabIndex={-1}>
      <legend className="field-label">{t`Houses`}</legend>
      <div className="flock-houses">
        {houses.map((house) => {
          const { device_id, flock } = house;
          const isChosen = value.includes(device_id);
          const others = value.filter((id) => id !== device_id);
          const taken = isChosen ? t`Replaces the flock that is there now.` : t`Has a flock.`;
          return (
            <Checkbox
              key={house.id}
              label={<bdi>{deviceName(i18n, house)}</bdi>}
              hint={flock && flock.id !== flockId && taken}
              checked={isChosen}
              onChange={(isOn) => onChange(isOn ? [...others, device_id] : others)}
            />
          );
        })}
      </div>
      {invalid && <p className="field-note field-error">{t`Choose at least one house.`}</p>}
    </fieldset>
  );
}
