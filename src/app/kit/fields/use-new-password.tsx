import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useRef, useState } from 'react';
import { MIN_PASSWORD_LENGTH } from '../../../domain/people/accounts';
import { TextField } from '../../../ui/text-field';
import { FormRow } from '../forms/form';

export interface NewPassword {
  fields: ReactElement;
  /** The password, or null after telling the person that the two fields differ. */
  read(fields: FormData): string | null;
}

/** A password to choose, and its confirmation. */
export function useNewPassword(label: string): NewPassword {
  const { t } = useLingui();
  const confirmation = useRef<HTMLInputElement>(null);
  const [differs, setDiffers] = useState(false);
  const shared = {
    type: 'password',
    autoComplete: 'new-password',
    minLength: MIN_PASSWORD_LENGTH,
    required: true,
    onChange: () => setDiffers(false),
  };
  const hint = t`${plural(MIN_PASSWORD_LENGTH, { other: 'At least # characters' })}`;

  return {
    fields: (
      <FormRow>
        <TextField {...shared} label={label} name="password" hint={hint} />
        <TextField
          {...shared}
          ref={confirmation}
          label={t`Confirm Password`}
          name="confirmPassword"
          error={differs && <span role="alert">{t`Passwords do not match`}</span>}
        />
      </FormRow>
    ),
    read(fields) {
      const password = String(fields.get('password'));
      if (password === fields.get('confirmPassword')) return password;
      setDiffers(true);
      confirmation.current?.focus();
      return null;
    },
  };
}
