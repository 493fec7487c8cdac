/** Every sentence on a wall has room for a name of this length. */
const MAX_NAME = 60;
/** In a shorter name, marks for what was dropped would take the room of a word. */
const MIN_MARKED = 16;
const GAP = '…';

const wordsOf = (name: string): string[] => name.trim().split(/\s+/);
const lengthOf = (text: string): number => Array.from(text).length;

/** The words that fewest of the names have, numbers first, for as long as they fit. */
function byRarestWords(name: string, uses: ReadonlyMap<string, number>, max: number): string {
  if (lengthOf(name) <= max) return name;
  const words = wordsOf(name);
  const rank = (word: string): number => (uses.get(word) ?? 1) - Number(/\p{N}/u.test(word)) / 2;
  const order = words
    .map((word, place) => ({ word, place }))
    .filter(({ word }) => word !== GAP)
    .sort((a, b) => rank(a.word) - rank(b.word) || a.place - b.place);
  const written = (count: number): string => {
    const kept = new Set(order.slice(0, count).map(({ place }) => place));
    const isMarked = (place: number): boolean =>
      max >= MIN_MARKED && (place === 0 || kept.has(place - 1));
    return words
      .flatMap((word, place) => (kept.has(place) ? word : isMarked(place) ? GAP : []))
      .join(' ');
  };
  let count = 0;
  while (count < order.length && lengthOf(written(count + 1)) <= max) count += 1;
  return count > 0 ? written(count) : cut(order[0]?.word ?? name, 0, max);
}

function cut(text: string, from: number, max: number): string {
  const letters = Array.from((from > 0 ? GAP : '') + Array.from(text).slice(from).join(''));
  return letters.length > max ? letters.slice(0, max - 1).join('') + GAP : letters.join('');
}

/** The letters about the place where it parts from the name that is most like it. */
function byDifference(name: string, rivals: readonly string[], max: number): string {
  const letters = Array.from(name);
  const partings = rivals.map((rival) => {
    const other = Array.from(rival);
    const place = letters.findIndex((letter, index) => letter !== other[index]);
    return place === -1 ? letters.length : place;
  });
  const from = Math.min(Math.max(...partings) - Math.floor(max / 3), letters.length - max + 1);
  return cut(name, Math.max(0, from), max);
}

/** Shortens each of these names to `max` letters, and keeps those that differ different. */
export function nameShortener(
  given: readonly string[],
  max: number = MAX_NAME,
): (name: string) => string {
  const names = [...new Set(given)];
  const uses = new Map<string, number>();
  for (const word of names.flatMap((name) => [...new Set(wordsOf(name))])) {
    uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  const firstTry = names.map((name) => byRarestWords(name, uses, max));
  const shortened = new Map<string, string>();
  const taken = new Set(names.filter((name) => lengthOf(name) <= max));
  names.forEach((name, index) => {
    if (taken.has(name)) return;
    const rivals = names.filter((_, at) => at !== index && firstTry[at] === firstTry[index]);
    const best = rivals.length > 0 ? byDifference(name, rivals, max) : (firstTry[index] ?? name);
    let short = best;
    for (let copy = 2; taken.has(short); copy += 1) {
      short = cut(best, 0, max - `${copy}`.length) + copy;
    }
    taken.add(short);
    shortened.set(name, short);
  });
  return (name) => shortened.get(name) ?? byRarestWords(name, uses, max);
}
