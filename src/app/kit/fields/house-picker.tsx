import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { House } from '../../../domain/api/houses';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import './house-picker.css';

/** The API names the houses of a token or a display by their devices. */
export function housesWith(houses: readonly House[], deviceIds: readonly string[]): House[] {
  return houses.filter(({ devices }) => devices.some((id) => deviceIds.includes(id)));
}

/** The way back: a `device_id` for each of the picked houses. */
export function devicesFor(houses: readonly House[], picked: readonly string[]): string[] {
  return houses.flatMap(({ id, devices }) => (picked.includes(id) ? devices.slice(0, 1) : []));
}

interface HousePickerProps {
  /** Their ids. Null is all houses, those added later too. */
  value: string[] | null;
  /** A house that is not offered. */
  except?: string;
  onChange: (houses: string[] | null) => void;
}

export function HousePicker({ value, except, onChange }: HousePickerProps): ReactElement {
  const { t } = useLingui();
  const all = useFarmStore().summary.value.data?.houses ?? [];
  const houses = all.filter(({ id }) => id !== except);
  const chosen = houses.filter(({ id }) => value?.includes(id));
  const choose = (wanted: House[]): void => onChange(wanted.map(({ id }) => id));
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
