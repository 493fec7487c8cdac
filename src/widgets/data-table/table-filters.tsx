import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { CELL_STATUSES } from '../../domain/metrics/status';
import type { WallClock } from '../../domain/time/wall-clock';
import { Select } from '../../ui/select';
import { STATUS_WORDS } from './cell-text';
import { DateFields } from './date-fields';
import { SearchField } from './search-field';
import type { Filters } from './table-view';

export interface TableFiltersProps {
  filters: Filters;
  devices: readonly LatestReading[];
  clock: WallClock;
  onChange: (change: Partial<Filters>) => void;
}

export function TableFilters(props: TableFiltersProps): ReactElement {
  const { filters, devices, clock, onChange } = props;
  const { i18n, t } = useLingui();
  // A shared address may name a device that is gone. The field must not claim to show all.
  const ids = new Set([...devices.map((device) => device.device_id), filters.device]);
  const deviceOptions = [...ids].filter(Boolean).map((id) => ({ value: id, label: id }));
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
