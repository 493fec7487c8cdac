import { parseTypedNumber, type TypedNumberOptions } from '../../../domain/text/typed-number';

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
