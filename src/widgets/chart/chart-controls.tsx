import { useLingui } from '@lingui/react/macro';
import { CalendarRange } from 'lucide-react';
import { type FormEvent, type ReactElement, useState } from 'react';
import type { Interval } from '../../domain/time/buckets';
import { farmDateOf } from '../../domain/time/wall-clock';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { Select, type SelectOption } from '../../ui/select';
import { TextField } from '../../ui/text-field';
import type { ChartRange, Dates, Period } from './chart-period';

/** Without a latest date, a date field takes years of six digits. */
const LATEST_DATE = '9999-12-31';

interface CustomRangeProps {
  applied: Dates | undefined;
  onApply: (dates: Dates) => void;
}

function CustomRange({ applied, onApply }: CustomRangeProps): ReactElement {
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

interface ChartControlsProps {
  period: Period;
  onChange: (period: Period) => void;
}

export function ChartControls({ period, onChange }: ChartControlsProps): ReactElement {
  const { t } = useLingui();
  const { interval, range, custom } = period;
  const [isChoosingDates, setChoosingDates] = useState(false);
  const showsDates = isChoosingDates || custom !== undefined;

  const intervals: SelectOption<Interval>[] = [
    { value: '30s', label: t`Every 30 Seconds` },
    { value: 'minute', label: t`Every Minute` },
    { value: 'hour', label: t`Every Hour` },
  ];
  const ranges: SelectOption<ChartRange | 'custom'>[] = [
    { value: '24h', label: t`Last 24 Hours` },
    { value: '7d', label: t`Last 7 Days` },
    { value: '30d', label: t`Last 30 Days` },
  ];
  if (custom) ranges.push({ value: 'custom', label: t`Chosen dates` });

  function choosePreset(preset: ChartRange): void {
    setChoosingDates(false);
    onChange({ interval, range: preset });
  }

  return (
    <div className="chart-controls">
      <Select
        hideLabel
        label={t`Sampling interval`}
        value={interval}
        options={intervals}
        onChange={(chosen) => onChange({ ...period, interval: chosen })}
      />
      <Select
        hideLabel
        label={t`Time range`}
        value={custom ? 'custom' : range}
        options={ranges}
        onChange={(chosen) => chosen !== 'custom' && choosePreset(chosen)}
      />
      <Button
        icon={CalendarRange}
        aria-pressed={showsDates}
        onClick={() => (showsDates ? choosePreset(range) : setChoosingDates(true))}
      >
        {t`Custom Range`}
      </Button>
      {showsDates && (
        <CustomRange applied={custom} onApply={(dates) => onChange({ ...period, custom: dates })} />
      )}
    </div>
  );
}
