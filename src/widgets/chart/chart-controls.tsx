import { useLingui } from '@lingui/react/macro';
import { CalendarRange } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Interval } from '../../domain/time/buckets';
import { Button } from '../../ui/button';
import { Select, type SelectOption } from '../../ui/select';
import type { ChartRange, Period } from './chart-period';
import { CustomRange } from './custom-range';

export interface ChartControlsProps {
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
