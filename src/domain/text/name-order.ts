/** Orders "House 2" before "House 10", and the same on every machine and database. */
export const compareNames: (a: string, b: string) => number = new Intl.Collator('en', {
  numeric: true,
}).compare;

export function byName(a: { name: string }, b: { name: string }): number {
  return compareNames(a.name, b.name);
}
