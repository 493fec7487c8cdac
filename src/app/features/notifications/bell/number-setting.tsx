import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { NumberField } from '../../../kit/fields/number-field';
import { readNumber } from '../../../kit/fields/number-rule';
import { isAllowedNumber, NUMBER_RULES, type NumberSettingName } from '../allowed-values';

export interface NumberSettingProps {
  name: NumberSettingName;
  label: string;
  hint?: string;
  value: number;
  onChange: (value: number) => void;
}

/** Saves as it is typed. A refused 100 puts back what was there, not the 10 typed on the way. */
export function NumberSetting(props: NumberSettingProps): ReactElement {
  const { name, value, onChange, ...words } = props;
  const { t } = useLingui();
  const [draft, setDraft] = useState<{ text: string; before: number } | null>(null);
  const rule = { ...NUMBER_RULES[name], whole: NUMBER_RULES[name].step === 1 };
  const text = draft?.text ?? String(value);
  const typed = readNumber(text, rule);
  const isOffStep = typed !== null && !isAllowedNumber(name, typed);

  function type(next: string): void {
    const before = draft?.before ?? value;
    const n = readNumber(next, rule);
    setDraft({ text: next, before });
    const chosen = n !== null && isAllowedNumber(name, n) ? n : before;
    if (chosen !== value) onChange(chosen);
  }

  return (
    <NumberField
      {...words}
      rule={rule}
      value={text}
      invalid={draft !== null && typed === null}
      error={draft && isOffStep && t`Use whole or half minutes.`}
      onChange={type}
      onBlur={() => typed !== null && !isOffStep && setDraft(null)}
    />
  );
}
