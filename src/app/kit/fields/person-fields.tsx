import { useLingui } from '@lingui/react/macro';
import type { ChangeEvent, ComponentProps, ReactElement } from 'react';
import { PHONE_PATTERN } from '../../../domain/people/accounts';
import { toPlainDigits } from '../../../domain/text/typed-number';
import { TextField } from '../../../ui/text-field';

type FieldProps = Pick<ComponentProps<'input'>, 'defaultValue' | 'required'>;

/** Spaces alone would pass `required`. */
export const NOT_BLANK = '.*\\S.*';

/** An Arabic keyboard types its own digits, and a copied number carries direction marks. */
function makeDigitsPlain({ target }: ChangeEvent<HTMLInputElement>): void {
  if (/[^ -~]/.test(target.value)) target.value = toPlainDigits(target.value);
}

export function NameField(props: FieldProps): ReactElement {
  const { t } = useLingui();
  return (
    <TextField
      label={t`Full Name`}
      name="name"
      autoComplete="name"
      pattern={NOT_BLANK}
      maxLength={200}
      {...props}
    />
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
