import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { toIso } from '../../domain/time/durations';
import type { WallClock } from '../../domain/time/wall-clock';
import { useFarmStore } from '../../ui/farm-context';
import { TextField } from '../../ui/text-field';
import type { Filters } from './table-view';

/** A year is 0002, 0020 and 0202 on its way to being typed. */
const FIRST_WHOLE_YEAR = '1000';

type Dates = Pick<Filters, 'from' | 'to'>;

export interface DateFieldsProps extends Dates {
  clock: WallClock;
  onChange: (dates: Dates) => void;
}

/** Dates that break a rule stay in their fields with the reason, and are not applied. */
export function DateFields({ from, to, clock, onChange }: DateFieldsProps): ReactElement {
  const { t } = useLingui();
  const today = toIso(clock(useFarmStore().now.value)).slice(0, 10);
  const applied = `${from}/${to}`;
  const [draft, setDraft] = useState({ applied, from, to });
  if (draft.applied !== applied) setDraft({ applied, from, to });

  const isUnfinished = (date: string): boolean => date !== '' && date < FIRST_WHOLE_YEAR;
  function problemOf(date: string, earliest = ''): string | undefined {
    if (date === '' || isUnfinished(date)) return undefined;
    if (date > today || date.length > today.length) return t`The date cannot be later than today.`;
    return date < earliest ? t`The end date cannot be earlier than the start date.` : undefined;
  }

  function change(dates: Dates): void {
    setDraft({ applied, ...dates });
    if ([dates.from, dates.to].some(isUnfinished)) return;
    if (!problemOf(dates.from) && !problemOf(dates.to, dates.from)) onChange(dates);
  }

  return (
    <>
      <TextField
        type="date"
        label={t`Start Date`}
        value={draft.from}
        max={today}
        error={problemOf(draft.from)}
        onChange={(event) => change({ from: event.target.value, to: draft.to })}
      />
      <TextField
        type="date"
        label={t`End Date`}
        value={draft.to}
        min={draft.from || undefined}
        max={today}
        error={problemOf(draft.to, draft.from)}
        onChange={(event) => change({ from: draft.from, to: event.target.value })}
      />
    </>
  );
}
