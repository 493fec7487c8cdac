/** Finds serials without visiting each one's object, which among 50,000 is most of a page's time. */
import type { FleetFilter } from '../../../domain/api/fleet';
import { foldText } from '../../../domain/text/search-text';
import type { Claim } from './claims';

export interface CountedFarm {
  version: number;
  readAt: number;
  /** Its name and its owner's, as a search compares them. */
  words: string;
  units: Unit[];
}

/** One entry of the catalogue. */
export interface Unit {
  id: string;
  serial: string;
  key: string;
  model: string;
  batch: string | null;
  isActive: boolean;
  createdAt: number;
  /** The serials of the other active entries with its key. */
  twins: readonly string[];
  claim: Claim | null;
  /** The `sign` that its claim was read at. */
  sign: string | null;
  farm: CountedFarm | null;
}

interface UnitIndex {
  /** Call it when a unit's claim has changed. */
  update(unit: Unit): void;
  /** In the order in which the units were given. */
  find(filter: FleetFilter, farms: Iterable<CountedFarm>): readonly Unit[];
}

/** Each filter's value. Units that are alike in all of them share one. */
function kindOf({ claim, model, batch, twins }: Unit) {
  const { state = 'unclaimed', firmware, battery } = claim ?? {};
  return { state, firmware, battery, model, batch, twins: String(twins.length > 0) };
}

export function indexUnits(units: readonly Unit[]): UnitIndex {
  const places = new Map(units.map((unit, place) => [unit, place]));
  const kinds: Record<string, unknown>[] = [];
  const kindNumbers = new Map<string, number>();
  const kindAt = new Uint32Array(units.length);
  const serials = units.map(({ serial }) => foldText(serial));
  const text = serials.join('\n');
  let length = 0;
  const ends = Uint32Array.from(serials, (serial) => {
    length += serial.length + 1;
    return length;
  });
  const models = [...new Set(units.map(({ model }) => model))];

  function update(unit: Unit): void {
    const kind = kindOf(unit);
    const name = JSON.stringify(kind);
    const number = kindNumbers.get(name) ?? kinds.push(kind) - 1;
    kindNumbers.set(name, number);
    kindAt[places.get(unit) as number] = number;
  }

  /** By place, 1 where the serial or its farm has the words. */
  function search(words: string, farms: Iterable<CountedFarm>): Uint8Array {
    const found = new Uint8Array(units.length);
    for (let at = text.indexOf(words), place = 0; at >= 0; at = text.indexOf(words, ends[place])) {
      while ((ends[place] as number) <= at) place += 1;
      found[place] = 1;
    }
    for (const farm of farms) {
      if (!farm.words.includes(words)) continue;
      for (const unit of farm.units) if (unit.farm === farm) found[places.get(unit) as number] = 1;
    }
    const named = new Set(models.filter((model) => foldText(model).includes(words)));
    for (let place = 0; named.size > 0 && place < units.length; place += 1) {
      if (named.has(kinds[kindAt[place] as number]?.model as string)) found[place] = 1;
    }
    return found;
  }

  function find({ search: typed = '', ...filter }: FleetFilter, farms: Iterable<CountedFarm>) {
    const words = foldText(typed);
    const chosen = Object.entries(filter).filter(([, value]) => value);
    if (!words && chosen.length === 0) return units;
    const isWanted = kinds.map((kind) => chosen.every(([name, value]) => kind[name] === value));
    const found = words ? search(words, farms) : new Uint8Array(units.length).fill(1);
    const matching: Unit[] = [];
    for (let place = 0; place < found.length; place += 1) {
      if (found[place] && isWanted[kindAt[place] as number]) matching.push(units[place] as Unit);
    }
    return matching;
  }

  for (const unit of units) update(unit);
  return { update, find };
}
