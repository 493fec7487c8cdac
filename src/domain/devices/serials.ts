import { toPlainDigits } from '../text/typed-number';

/**
 * What all spellings of a serial share. A phone types small letters, and an Arabic or Persian
 * keyboard its own digits, for those on the label. It is stored, so a change needs a migration.
 */
export function serialKey(serial: string): string {
  return toPlainDigits(serial).toUpperCase();
}

/**
 * Release 0.1.0 took two spellings for two serials. Of such twins, the one that is spelled most as
 * it was typed is meant.
 */
export function closestTwin<Entry extends { serial: string }>(
  twins: readonly Entry[],
  typed: string,
): Entry | undefined {
  const plain = toPlainDigits(typed);
  const spellings = [typed, plain, plain.toUpperCase(), plain.toLowerCase()];
  return spellings.flatMap((each) => twins.filter(({ serial }) => serial === each))[0] ?? twins[0];
}
