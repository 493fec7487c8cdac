import type { FlockChange } from '../../../domain/api/flocks';
import { GUIDE_CURVES } from '../../../domain/flocks/presets';
import {
  ageAt,
  type Curve,
  type FlockPlan,
  MAX_DAYS_AHEAD,
  type Placing,
  startOfAge,
} from '../../../domain/flocks/stays';
import { Refusal } from '../../platform/http/http-error';
import type { FlocksTable } from '../tables';

type Columns = Omit<FlocksTable, 'number' | 'id' | 'farm_id' | 'created_at'>;

/** What a change starts from. A new flock has no curve yet. */
type Before = Omit<FlockPlan, 'id' | 'enteredAt' | 'curve'> & { curve?: Curve };

function invalid(field: string, rule: string): Refusal {
  return new Refusal('invalid_input', `${field}: ${rule}`, field);
}

function curveAfter(before: Before, { preset = before.preset, curve }: FlockChange): Curve {
  if (preset === 'custom') {
    const own = curve ?? before.curve;
    if (!own) throw invalid('curve', 'is needed with the preset "custom"');
    return own;
  }
  const guide = (preset === before.preset && before.curve) || GUIDE_CURVES[preset];
  // A flock that was read may be sent back whole.
  if (curve && JSON.stringify(curve) !== JSON.stringify(guide)) {
    throw invalid('curve', 'needs the preset "custom"');
  }
  return guide;
}

/** The end of that day, or now if it is today. */
function endOf(endedOn: string, { timeZone }: Placing, now: number): number {
  const lastDay = { placedOn: endedOn, timeZone };
  if (ageAt(lastDay, now) < 0) throw invalid('ended_on', 'must not be after today');
  return Math.min(now, startOfAge(lastDay, 1));
}

/** A flock with the change made, checked as a whole. Fields that are not named stay. */
export function columnsAfter(before: Before, change: FlockChange, now: number): Columns {
  const { ended_on, name = before.name, preset = before.preset } = change;
  const placing = { placedOn: change.placed_on ?? before.placedOn, timeZone: before.timeZone };
  if (ageAt(placing, now) < -MAX_DAYS_AHEAD) {
    throw invalid('placed_on', `must be at most ${MAX_DAYS_AHEAD} days ahead`);
  }
  const namedEnd = ended_on ? endOf(ended_on, placing, now) : null;
  const endedAt = ended_on === undefined ? before.endedAt : namedEnd;
  if (endedAt !== null && endedAt <= startOfAge(placing, 0)) {
    throw invalid(ended_on ? 'ended_on' : 'placed_on', 'a flock cannot end before it is placed');
  }
  const alarms = { ...before.alarms, ...change.alarms };
  if (alarms.ammoniaWarning >= alarms.ammoniaHigh) {
    const message = 'ammoniaWarning must be below ammoniaHigh.';
    throw new Refusal('limits_out_of_order', message, 'alarms.ammoniaWarning');
  }
  return {
    name: name || null,
    preset,
    placed_on: placing.placedOn,
    curve: JSON.stringify(curveAfter(before, change)),
    alarms: JSON.stringify(alarms),
    ended_at: endedAt,
  };
}
