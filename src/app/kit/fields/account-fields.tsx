import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ChangeEvent, type ComponentProps, type ReactElement, useRef, useState } from 'react';
import { MIN_PASSWORD_LENGTH, PHONE_PATTERN } from '../../../domain/people/accounts';
import { toPlainDigits } from '../../../domain/text/typed-number';
import { TextField } from '../../../ui/text-field';
import { FormRow } from '../forms/form';

type FieldProps = Pick<ComponentProps<'input'>, 'defaultValue' | 'required'>;

/** An Arabic keyboard types its own digits, and a copied number carries direction marks. */
function makeDigitsPlain({ target }: ChangeEvent<HTMLInputElement>): void {
  if (/[^ -~]/.test(target.value)) target.value = toPlainDigits(target.value);
}

export function NameField(props: FieldProps): ReactElement {
  const { t } = useLingui();
  return (
    <TextField label={t`Full Name`} name="name" autoComplete="name" maxLength={200} {...props} />
  );
}

export function EmailField(props: FieldProps): ReactElement {
  const { t } = useLingui();
  return (
    <TextField
      label={t`Email`}
      name="email"
      type="email"
      dir="ltr"
      autoComplete="email"
      maxLength={254}
      {...props}
    />
  );
}

export function PhoneField(props: FieldProps): ReactElement {
  const { t } = useLingui();
  return (
    <TextField
      label={t`Phone`}
      hint={t`Seven or more digits, spaces, + or -`}
      name="phone"
      type="tel"
      dir="ltr"
      autoComplete="tel"
      pattern={PHONE_PATTERN.source}
      maxLength={40}
      onChange={makeDigitsPlain}
      {...props}
    />
  );
}

interface NewPassword {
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
