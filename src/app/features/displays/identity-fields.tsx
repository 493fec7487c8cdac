import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { TextField } from '../../../ui/text-field';
import { HousePicker } from '../../kit/fields/house-picker';

const MAX_NAME = 200;

export interface Identity {
  name: string;
  /** Their ids. Null is all. */
  houses: string[] | null;
}

interface IdentityFieldsProps {
  value: Identity;
  /** An office wall shows every farm. */
  isWall: boolean;
  onChange: (value: Identity) => void;
}

export function isIdentityValid({ name, houses }: Identity): boolean {
  return name.trim() !== '' && houses?.length !== 0;
}

/** What a display is called, and which houses it may see. */
export function IdentityFields({ value, isWall, onChange }: IdentityFieldsProps): ReactElement {
  const { t } = useLingui();
  const { name, houses } = value;
  return (
    <>
      <TextField
        label={t`Name`}
        hint={t`Where it hangs, such as Office.`}
        error={name.trim() === '' && t`Give the display a name.`}
        maxLength={MAX_NAME}
        dir="auto"
        value={name}
        onChange={(event) => onChange({ name: event.target.value, houses })}
      />
      {!isWall && (
        <HousePicker value={houses} onChange={(chosen) => onChange({ name, houses: chosen })} />
      )}
      {houses?.length === 0 && (
        <p className="field-note field-error" role="alert">{t`Choose at least one house.`}</p>
      )}
    </>
  );
}
