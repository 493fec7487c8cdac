import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { deviceName } from '../../../i18n/device-name';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import './house-picker.css';

interface HousePickerProps {
  /** The `device_id` of each. Null is all houses, those added later too. */
  value: string[] | null;
  /** A house that is not offered. */
  except?: string;
  onChange: (houses: string[] | null) => void;
}

export function HousePicker({ value, except, onChange }: HousePickerProps): ReactElement {
  const { t, i18n } = useLingui();
  const all = useFarmStore().summary.value.data?.latest_readings ?? [];
  const houses = all.filter((house) => house.device_id !== except);
  const ids = houses.map((house) => house.device_id);
  const toggle = (toggled: string, isOn: boolean): void =>
    onChange(ids.filter((id) => (id === toggled ? isOn : value?.includes(id))));
  return (
    <fieldset className="house-picker">
      <legend className="field-label">{t`Houses`}</legend>
      <Checkbox
        label={t`All houses`}
        checked={value === null}
        onChange={(isAll) => onChange(isAll ? null : ids.slice(0, 1))}
      />
      {value && (
        <div className="house-picker-list">
          {houses.map((house) => (
            <Checkbox
              key={house.id}
              label={<bdi>{deviceName(i18n, house)}</bdi>}
              checked={value.includes(house.device_id)}
              onChange={(isOn) => toggle(house.device_id, isOn)}
            />
          ))}
        </div>
      )}
    </fieldset>
  );
}
