import { useLingui } from '@lingui/react/macro';
import { type FormEvent, type ReactElement, useState } from 'react';
import { farmDateOf } from '../../domain/time/wall-clock';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { TextField } from '../../ui/text-field';
import type { Dates } from './chart-period';

/** Without a latest date, a date field takes years of six digits. */
const LATEST_DATE = '9999-12-31';

export interface CustomRangeProps {
  applied: Dates | undefined;
  onApply: (dates: Dates) => void;
}

export function CustomRange({ applied, onApply }: CustomRangeProps): ReactElement {
  const { t } = useLingui();
  const timeZone = useFarmStore().summary.value.data?.farm.timezone ?? 'UTC';
  const [typed, setTyped] = useState<Dates>({});
  const from = typed.from ?? farmDateOf(applied?.from ?? '', timeZone);
  const to = typed.to ?? farmDateOf(applied?.to ?? '', timeZone);
  const isComplete = from !== '' && to !== '';
  const isReversed = isComplete && from > to;

  function apply(event: FormEvent): void {
    event.preventDefault();
    onApply({ from, to });
    setTyped({});
  }

  return (
    <form className="chart-dates" onSubmit={apply}>
      <TextField
        type="date"
        label={t`From`}
        value={from}
        max={LATEST_DATE}
        onChange={(event) => setTyped({ ...typed, from: event.target.value })}
      />
      <TextField
        type="date"
        label={t`To`}
        value={to}
        max={LATEST_DATE}
        aria-invalid={isReversed}
        onChange={(event) => setTyped({ ...typed, to: event.target.value })}
      />
      <Button type="submit" variant="primary" disabled={!isComplete || isReversed}>
        {t`Apply`}
      </Button>
      {isReversed && (
        <p className="chart-dates-error" role="alert">
          {t`The end date cannot be earlier than the start date.`}
        </p>
      )}
    </form>
  );
}
