import { findColumn } from '../choices';
import { namesTime } from '../column-words';
import type { Layout } from '../layout';
import { LogError } from '../problems';
import { hasDate, readStamp, type Stamp } from './stamps';
import {
  dateText,
  findSplitClock,
  findSplitDate,
  placesOf,
  type TimeParts,
  timeParts,
} from './time-parts';
import { findZone, type Zone } from './zones';

/** Where a table keeps its times: in one column, or in several. */
export interface TimeColumns extends TimeParts {
  name: string;
  /** As the header, or a title line, names it. */
  zone?: Zone;
}

type Kind = 'instant' | 'full' | 'date' | 'clock';

const JOINER = ' + ';
const SAMPLED_CELLS = 100;
const ZONE_LINE = /time ?zone|zeitzone|fuseau|fuso|zona horaria|المنطقة الزمنية|التوقيت/i;
const BARE_NUMBER = /^[\d٠-٩]+([.,٫][\d٠-٩]+)?$/;

function kindOf(layout: Layout, index: number): Kind | undefined {
  const cells = layout.sample.map((row) => row.cells[index] ?? '').filter(Boolean);
  // A column of numbers is more likely a serial number than a time, unless its name says so.
  const takesNumbers = !layout.header || namesTime(layout.labels[index] ?? '');
  const stamps = cells
    .slice(0, SAMPLED_CELLS)
    .map((cell) => (takesNumbers || !BARE_NUMBER.test(cell) ? readStamp(cell) : null))
    .filter((stamp): stamp is Stamp => stamp !== null);
  if (stamps.length === 0 || stamps.length < Math.min(cells.length, SAMPLED_CELLS) / 4) return;
  const dated = stamps.filter(hasDate);
  if (dated.length < stamps.length / 2) return 'clock';
  if (dated.every(({ offsetMs }) => offsetMs !== undefined)) return 'instant';
  // A spreadsheet writes a plain date with 00:00 behind it.
  const hasClocks = dated.some(({ clockMs }) => clockMs);
  return hasClocks ? 'full' : 'date';
}

function describe(layout: Layout, date: number[], clock: number[]): TimeColumns {
  const indexes = [...date, ...clock];
  const titles = layout.titles.filter((title) => ZONE_LINE.test(title));
  const texts = [...indexes.map((index) => layout.labels[index] ?? ''), ...titles];
  const zone = texts.map(findZone).find((found) => found !== undefined);
  return {
    name: indexes.map((index) => layout.names[index]).join(JOINER),
    ...timeParts(layout, date, clock),
    zone,
  };
}

/** Each way to read the table's times, and those of them that are equally the best. */
export function findTimeColumns(layout: Layout): { all: TimeColumns[]; best: TimeColumns[] } {
  const kinds = layout.names.map((_, index) => kindOf(layout, index));
  const splitDate = findSplitDate(layout);
  const dates = kinds.flatMap((kind, index) =>
    kind === undefined || kind === 'clock' ? [] : [{ kind, date: [index] }],
  );
  if (splitDate) dates.push({ kind: 'date', date: splitDate });
  const splitClock = findSplitClock(layout);

  function clockBeside(index: number): number[] {
    const after = kinds.indexOf('clock', index);
    const clock = after < 0 ? kinds.indexOf('clock') : after;
    // An hour's column that starts with zeros passes for a spreadsheet's times.
    return clock < 0 || splitClock.includes(clock) ? splitClock : [clock];
  }

  const ranked = dates.flatMap(({ kind, date }) => {
    const [index = 0] = date;
    const clock = kind === 'date' ? clockBeside(index) : [];
    const columns = describe(layout, date, clock);
    const label = layout.labels[index] ?? '';
    const distinct = new Set(layout.sample.map(({ cells }) => dateText(columns, cells))).size;
    const hasClock = kind !== 'date' || clock.length > 0;
    // Several rows a day with no time of day would all fall on midnight.
    const isEnough = hasClock || distinct === layout.sample.length;
    const merits = [
      hasClock,
      distinct > 1 || clock.length > 0,
      // Parts beside a whole time were only worked out from it.
      date.length === 1 && !columns.isHourly,
      namesTime(label),
      kind === 'instant' || columns.zone !== undefined,
      /^timestamp$/i.test(label),
      kind === 'instant',
      clock.length === 0,
      date.length === 1,
    ];
    return [
      { columns, isEnough, rank: merits.reduce((rank, merit) => rank * 2 + Number(merit), 0) },
    ];
  });
  const top = Math.max(...ranked.map(({ rank }) => rank));
  return {
    all: ranked.map(({ columns }) => columns),
    best: ranked
      .filter(({ rank, isEnough }) => isEnough && rank === top)
      .map(({ columns }) => columns),
  };
}

/** The time that a person named. A date's column brings the clock's beside it along. */
export function chosenTimeColumns(layout: Layout, all: TimeColumns[], asked: string): TimeColumns {
  const parts = layout.names.includes(asked) ? [asked] : asked.split(/ \+ |\+(?!\d)/);
  const places = parts.map((part) => findColumn(layout.names, part));
  const [first = 0] = places;
  const known = places.length === 1 && all.find((columns) => placesOf(columns).includes(first));
  if (known) return known;
  const dateLength = places.length > 2 && kindOf(layout, first) !== 'date' ? 3 : 1;
  const columns = describe(layout, places.slice(0, dateLength), places.slice(dateLength));
  if (columns.clock.length > (columns.isHourly ? 3 : 1)) {
    throw new LogError('unknown_column', asked, layout.names);
  }
  return columns;
}
