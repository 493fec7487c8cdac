/** Judges a batch's values, and tells what it adds to history and what its house must hear of. */
import { thinBacklog } from '../../../domain/alarms/pace';
import type { JudgedReading } from '../../../domain/alarms/take-reading';
import {
  type JudgedValues,
  judgeColumns,
  judgeReading,
  type Offsets,
  type Runs,
  runsAfter,
  type SentColumns,
  sentAt,
} from '../../../domain/metrics/faults';
import { entriesOf } from '../../../domain/metrics/sensors';
import type { WatchedDevice } from '../../things/houses/watches';
import {
  type Block,
  draftBlock,
  rowReader,
  type StoredReading,
  toBlock,
} from '../history/storage/block';
import { addMeans, meansFor } from '../history/storage/means';

interface ToJudge {
  device: WatchedDevice;
  /** Oldest first. */
  sent: SentColumns;
  /** The stored readings of the same times. */
  kept: ReadonlyMap<number, JudgedReading>;
  before: Runs | null;
  offsets?: Offsets;
  now: number;
}

export interface Judgement {
  /** Those that can move the device's state, oldest first. */
  readings: JudgedReading[];
  /** Those whose time had a stored reading, with the values that this call gave first. */
  resent: JudgedReading[];
  /** What is not yet stored as it is: its times, and the readings in either form. */
  changed: { times: readonly number[]; readings(): StoredReading[]; block(): Block };
  accepted: number;
  runs: Runs | null;
}

/** The same time again fills in missing sensors and overwrites nothing. */
export function judgeByReading({ device, sent, kept, before, offsets, now }: ToJudge): Judgement {
  const toMeans = meansFor(device.sensors);
  const readings: JudgedReading[] = [];
  const changed: StoredReading[] = [];
  let accepted = 0;
  // Once a clock is set back, a stored row of the same time is other air, and must not pass for now.
  const resent = new Map<number, JudgedValues>();
  let runs = before;
  sent.times.forEach((at, row) => {
    const previous = readings.at(-1)?.at === at ? readings.pop() : undefined;
    const { values: held, receivedAt } = previous ?? kept.get(at) ?? {};
    const judged = judgeReading(at, sentAt(sent, row), runs, offsets);
    const values = held ? { ...judged.values, ...held } : judged.values;
    runs = held ? runsAfter(runs, at, values) : judged.runs;
    readings.push({ at, values, receivedAt });
    if (kept.has(at)) resent.set(at, { ...judged.values, ...resent.get(at) });

    if (held && entriesOf(judged.values).every(([channel]) => held[channel])) return;
    if (changed.at(-1)?.at === at) changed.pop();
    changed.push({ at, receivedAt: receivedAt ?? now, values, means: toMeans(values) });
    accepted += 1;
  });
  for (const reading of readings) reading.values = resent.get(reading.at) ?? reading.values;
  return {
    readings: thinBacklog(readings.toReversed(), sent.raws.keys(), now),
    resent: readings.filter(({ at }) => resent.has(at)),
    changed: {
      times: changed.map(({ at }) => at),
      readings: () => changed,
      block: () => toBlock(device.placement, changed),
    },
    accepted,
    runs,
  };
}

/** The same for a batch whose times are all new. Its values go straight into a block, which is much quicker. */
export function judgeByColumn({ device, sent, before, offsets, now }: ToJudge): Judgement {
  const { times } = sent;
  const draft = draftBlock(device.placement, times, () => now);
  const runs = judgeColumns(sent, before, offsets, draft.writerOf);
  addMeans(draft, device.sensors);
  const block = draft.block();
  const read = rowReader(block);

  function* newestFirst(): Generator<JudgedReading> {
    for (let row = times.length - 1; row >= 0; row -= 1) {
      const { at, values } = read(row);
      yield { at, values };
    }
  }

  return {
    readings: thinBacklog(newestFirst(), sent.raws.keys(), now),
    resent: [],
    changed: { times, readings: () => times.map((_, row) => read(row)), block: () => block },
    accepted: times.length,
    runs,
  };
}
