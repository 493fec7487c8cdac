/** Orders "House 2" before "House 10". */
const NAMES = new Intl.Collator('en', { numeric: true });

export function byName(a: { name: string }, b: { name: string }): number {
  return NAMES.compare(a.name, b.name);
}
