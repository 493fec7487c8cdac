import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { parseTypedNumber, type TypedNumberOptions } from '../../../domain/text/typed-number';
import { isolateNumber } from '../../../i18n/isolate';
import { formatNumber } from '../../../i18n/numbers';
import { TextField, type TextFieldProps } from '../../../ui/text-field';
import './fields.css';

export interface NumberRule extends TypedNumberOptions {
  min: number;
  max: number;
  whole?: boolean;
}

/** The number typed, or null when it is blank, no number, or against the rule. */
export function readNumber(text: string, rule: NumberRule): number | null {
  const n = parseTypedNumber(text, rule);
  if (n === null || n < rule.min || n > rule.max) return null;
  return rule.whole && !Number.isInteger(n) ? null : n;
}

export interface NumberFieldProps extends Omit<TextFieldProps, 'value' | 'onChange'> {
  rule: NumberRule;
  unit?: string;
  /** As typed. `readNumber` gives the number. */
  value: string;
  /** Says what the rule is, as an error. */
  invalid?: boolean;
  onChange: (text: string) => void;
}

/** A text input, because a browser's own number input drops Arabic digits or a decimal comma. */
export function NumberField(props: NumberFieldProps): ReactElement {
  const { rule, unit, label, invalid, error, onChange, ...rest } = props;
  const { t, i18n } = useLingui();
  const min = isolateNumber(i18n, formatNumber(rule.min));
  const max = isolateNumber(i18n, formatNumber(rule.max));
  const ruleText = rule.whole
    ? t`Enter a whole number from ${min} to ${max}.`
    : t`Enter a number from ${min} to ${max}.`;
  return (
    <TextField
      className="number-field"
      label={unit ? `${label} (${isolateNumber(i18n, unit)})` : label}
      // A phone's decimal keypad may have no minus key.
      inputMode={rule.min < 0 ? 'text' : 'decimal'}
      dir="ltr"
      autoComplete="off"
      error={invalid ? ruleText : error}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}
