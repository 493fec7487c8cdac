import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { CELL_STATUSES } from '../../domain/metrics/status';
import { toIso } from '../../domain/time/durations';
import type { WallClock } from '../../domain/time/wall-clock';
import { useFarmStore } from '../../ui/farm-context';
import { Select } from '../../ui/select';
import { TextField } from '../../ui/text-field';
import { STATUS_WORDS } from './cell-text';
import { type Filters, MAX_SEARCH } from './table-view';

/** A year is 0002, 0020 and 0202 on its way to being typed. */
const FIRST_WHOLE_YEAR = '1000';

type Dates = Pick<Filters, 'from' | 'to'>;

interface DateFieldsProps extends Dates {
  clock: WallClock;
  onChange: (dates: Dates) => void;
}

/** Dates that break a rule stay in their fields with the reason, and are not applied. */
function DateFields({ from, to, clock, onChange }: DateFieldsProps): ReactElement {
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

const TYPING_PAUSE_MS = 300;

interface SearchFieldProps {
  value: string;
  onChange: (value: string) => void;
}

/** Tells of a change once the typing pauses, because a search may read every row. */
function SearchField({ value, onChange }: SearchFieldProps): ReactElement {
  const { t } = useLingui();
  const [draft, setDraft] = useState({ of: value, text: value });
  if (draft.of !== value) setDraft({ of: value, text: value });
  const tell = useRef(onChange);

  useEffect(() => {
    tell.current = onChange;
  });
  useEffect(() => {
    if (draft.text === draft.of) return;
    const timer = setTimeout(() => tell.current(draft.text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <TextField
      type="search"
      className="data-table-search"
      label={t`Search`}
      placeholder={t`Device, value or date`}
      maxLength={MAX_SEARCH}
      value={draft.text}
      onChange={(event) => setDraft({ of: value, text: event.target.value })}
    />
  );
}

interface TableFiltersProps {
  filters: Filters;
  devices: readonly LatestReading[];
  clock: WallClock;
  onChange: (change: Partial<Filters>) => void;
}

/** Its name, with its id where the name alone would not tell it from another. */
function labelOf(id: string, devices: readonly LatestReading[]): string {
  const name = devices.find(({ device_id }) => device_id === id)?.device_name;
  if (!name) return id;
  return devices.filter(({ device_name }) => device_name === name).length > 1
    ? `${name} (${id})`
    : name;
}

export function TableFilters(props: TableFiltersProps): ReactElement {
  const { filters, devices, clock, onChange } = props;
  const { i18n, t } = useLingui();
  // A shared address may name a device that is gone. The field must not claim to show all.
  const ids = new Set([...devices.map((device) => device.device_id), filters.device]);
  const deviceOptions = [...ids]
    .filter(Boolean)
    .map((id) => ({ value: id, label: labelOf(id, devices) }));
  const statuses = CELL_STATUSES.map((value) => ({ value, label: i18n._(STATUS_WORDS[value]) }));

  return (
    <div className="data-table-filters" part="filters">
      <SearchField value={filters.search} onChange={(search) => onChange({ search })} />
      <Select
        label={t`Device`}
        value={filters.device}
        options={[{ value: '', label: t`All Devices` }, ...deviceOptions]}
        onChange={(device) => onChange({ device })}
      />
      <Select<Filters['status']>
        label={t`Status`}
        value={filters.status}
        options={[{ value: '', label: t`All Statuses` }, ...statuses]}
        onChange={(status) => onChange({ status })}
      />
      <DateFields from={filters.from} to={filters.to} clock={clock} onChange={onChange} />
    </div>
  );
}
