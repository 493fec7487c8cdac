import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { House } from '../../../domain/api/houses';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import './house-picker.css';

/** The houses that hold any of these devices, by `device_id`. */
export function housesOf(houses: readonly House[], deviceIds: readonly string[]): House[] {
  return houses.filter(({ devices }) => devices.some((id) => deviceIds.includes(id)));
}

/** Every device of the picked houses, for what shows devices. Null stays all. */
export function devicesOf(houses: readonly House[], picked: string[] | null): string[] | null {
  return picked && housesOf(houses, picked).flatMap(({ devices }) => devices);
}

interface HousePickerProps {
  /** A `device_id` from each. Null is all houses, those added later too. */
  value: string[] | null;
  /** A device whose house is not offered. */
  except?: string;
  onChange: (houses: string[] | null) => void;
}

export function HousePicker({ value, except, onChange }: HousePickerProps): ReactElement {
  const { t } = useLingui();
  const all = useFarmStore().summary.value.data?.houses ?? [];
  const houses = all.filter(({ devices }) => !devices.some((id) => id === except));
  const chosen = housesOf(houses, value ?? []);
  const choose = (wanted: House[]): void =>
    onChange(wanted.flatMap(({ devices }) => devices.slice(0, 1)));
  const toggle = (toggled: House, isOn: boolean): void =>
    choose(houses.filter((house) => (house === toggled ? isOn : chosen.includes(house))));
  return (
    <fieldset className="house-picker">
      <legend className="field-label">{t`Houses`}</legend>
      <Checkbox
        label={t`All houses`}
        checked={value === null}
        onChange={(isAll) => (isAll ? onChange(null) : choose(houses.slice(0, 1)))}
      />
      {value && (
        <div className="house-picker-list">
          {houses.map((house) => (
            <Checkbox
              key={house.id}
              label={<bdi>{house.name}</bdi>}
              checked={chosen.includes(house)}
              onChange={(isOn) => toggle(house, isOn)}
            />
          ))}
        </div>
      )}
    </fieldset>
  );
}
