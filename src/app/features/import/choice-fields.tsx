import type { I18n } from '@lingui/core';
import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Unit } from '../../../domain/metrics/metric-names';
import { METRICS, type Metric } from '../../../domain/metrics/metrics';
import { isolateName } from '../../../i18n/isolate';
import { metricLabel } from '../../../i18n/metric-text';
import { type DateOrder, type LogChoices, SHEET } from '../../../logs/columns/choices';
import type { Question } from '../../../logs/files/problems';
import type { LogPlan } from '../../../logs/plan-log';
import { Select, type SelectOption } from '../../../ui/select';
import { useTimeZoneOptions } from '../../kit/fields/time-zones';

interface ChoiceFieldsProps {
  plan: LogPlan;
  sources: Record<string, string[]>;
  choices: LogChoices;
  onChange(choices: LogChoices): void;
}

interface ChoiceProps<T extends string> {
  label: string;
  /** Undefined while it is an open question. */
  value: T | undefined;
  options: SelectOption<T>[];
  onChange(value: T): void;
}

/** No column has these names, since names are trimmed. */
const LEFT_OUT = ' ';
const SEVERAL = '  ';
const SCALES: SelectOption<Unit>[] = (['C', 'F', 'K'] as const).map((value) => ({
  value,
  label: value === 'K' ? value : `\u2066°${value}\u2069`,
}));

const named = (i18n: I18n, names: string[]): SelectOption<string>[] =>
  names.map((name) => ({ value: name, label: isolateName(i18n, name) }));

function Choice<T extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<T>): ReactElement {
  const { t } = useLingui();
  const open: SelectOption<''>[] = value === undefined ? [{ value: '', label: t`Choose…` }] : [];
  return (
    <div data-open={value === undefined || undefined}>
      <Select<T | ''>
        label={label}
        value={value ?? ''}
        options={[...open, ...options]}
        onChange={(chosen) => chosen !== '' && onChange(chosen)}
      />
    </div>
  );
}

/** Each choice that the reader made or could not make, for a person to change. */
export function ChoiceFields({
  plan,
  sources,
  choices,
  onChange,
}: ChoiceFieldsProps): ReactElement {
  const { t, i18n } = useLingui();
  const zones = useTimeZoneOptions(choices.timeZone ?? 'UTC');
  const change = (more: LogChoices): void => onChange({ ...choices, ...more });
  const isAsked = (code: Question['code']): boolean =>
    plan.questions.some((one) => one.code === code);
  const seriesOf = (metric: Metric) => plan.series.find((one) => one.metric === metric);

  function columnOf(metric: Metric): string | undefined {
    const chosen = choices.metrics?.[metric];
    if (Array.isArray(chosen) || seriesOf(metric)?.probe) return SEVERAL;
    if (chosen !== undefined) return chosen ?? LEFT_OUT;
    const isOpen = plan.questions.some((one) => 'metric' in one && one.metric === metric);
    return isOpen ? undefined : (seriesOf(metric)?.name ?? LEFT_OUT);
  }

  /** Those that are read as probes, or else all that could be. */
  function probesOf(metric: Metric): string[] {
    const own = plan.series.filter((one) => one.metric === metric && one.probe);
    return own.length > 0 ? own.map(({ name }) => name) : (plan.rivals[metric] ?? []);
  }

  function optionsFor(metric: Metric): SelectOption<string>[] {
    const count = probesOf(metric).length;
    const label = t`${plural(count, { one: '# probe', other: 'All # probes' })}`;
    const several = count > 1 ? [{ value: SEVERAL, label }] : [];
    return [
      { value: LEFT_OUT, label: t`Not imported` },
      ...several,
      ...named(i18n, plan.seriesOptions),
    ];
  }

  function chooseSource(column: string, value: string): void {
    // Another sheet has other columns, so nothing chosen for this one holds there.
    if (column === SHEET) onChange({ timeZone: choices.timeZone, where: { [SHEET]: value } });
    else change({ where: { ...choices.where, [column]: value } });
  }

  function chooseColumn(metric: Metric, name: string): void {
    const columns = name === SEVERAL ? probesOf(metric) : name;
    const metrics = { ...choices.metrics, [metric]: name === LEFT_OUT ? null : columns };
    change({ metrics, units: { ...choices.units, [metric]: undefined } });
  }

  const temperature = seriesOf('temperature');
  const foundOrder =
    isAsked('date_order') || plan.time?.order === 'ymd' ? undefined : plan.time?.order;
  return (
    <>
      <div className="import-choices">
        {Object.entries(sources).map(([column, values]) => (
          <Choice
            key={column}
            label={column === SHEET ? t`Sheet` : column}
            value={choices.where?.[column]}
            options={named(i18n, values)}
            onChange={(value) => chooseSource(column, value)}
          />
        ))}
        <Choice
          label={t`Date and time`}
          value={choices.time ?? plan.time?.columns.name}
          options={named(i18n, plan.timeOptions)}
          onChange={(time) => change({ time })}
        />
        {plan.hasDateOrder && plan.time?.order !== 'ymd' && (
          <Choice<DateOrder>
            label={t`Order of the date`}
            value={choices.dateOrder ?? foundOrder}
            options={[
              { value: 'dmy', label: t`Day first` },
              { value: 'mdy', label: t`Month first` },
            ]}
            onChange={(dateOrder) => change({ dateOrder })}
          />
        )}
        {plan.summary?.hasLocalTimes && (
          <Choice
            label={t`Time zone of the file`}
            value={choices.timeZone}
            options={zones}
            onChange={(timeZone) => change({ timeZone })}
          />
        )}
      </div>
      <div className="import-choices">
        {METRICS.map((metric) => (
          <Choice
            key={metric}
            label={metricLabel(i18n, metric)}
            value={columnOf(metric)}
            options={optionsFor(metric)}
            onChange={(name) => chooseColumn(metric, name)}
          />
        ))}
        {temperature && (
          <Choice
            label={t`Temperature scale`}
            value={
              choices.units?.temperature ??
              (isAsked('temperature_unit') ? undefined : (temperature.unit ?? 'C'))
            }
            options={SCALES}
            onChange={(unit) => change({ units: { ...choices.units, temperature: unit } })}
          />
        )}{' '}
      </div>
    </>
  );
}
