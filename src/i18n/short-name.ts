/** Every layout on a wall has room for a name of this length. */
const MAX_NAME = 60;
const KEPT_ENDING = 18;
const GAP = ' … ';

/** Drops words from the middle, since long names often differ only in a number at their end. */
export function shortName(name: string): string {
  const letters = Array.from(name);
  if (letters.length <= MAX_NAME) return name;
  const start = letters.slice(0, MAX_NAME - KEPT_ENDING - GAP.length).join('');
  const end = letters.slice(-KEPT_ENDING).join('');
  return start.replace(/\s\S{0,12}$/, '') + GAP + end.replace(/^\S{0,8}\s/, '');
}
