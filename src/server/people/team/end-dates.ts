import { ALL_TIME } from '../../../domain/time/timestamps';
import { createWallClock, lastDayOf, startOfDay } from '../../../domain/time/wall-clock';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';

/** Turns a last day of access into the instant at which it is over, and back. */
interface EndDates {
  endOf(day: string | null, now: number): number | null;
  dayOf(endsAt: number | null): string | null;
}

export async function endDatesOf(db: Database, farmId: string): Promise<EndDates> {
  const farm = db.selectFrom('farms').select('timezone').where('id', '=', farmId);
  const zone = (await farm.executeTakeFirstOrThrow()).timezone ?? 'UTC';
  return {
    endOf(day, now) {
      if (day === null) return null;
      const endsAt = startOfDay(createWallClock(zone), day, 1);
      if (endsAt > now) return Math.min(endsAt, ALL_TIME.to);
      throw new HttpError('end_date_past', 'ends_on must be today or later.', 'ends_on');
    },
    dayOf: (endsAt) => lastDayOf(endsAt, zone),
  };
}
