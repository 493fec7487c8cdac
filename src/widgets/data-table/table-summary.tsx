import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { DEFAULT_LIMITS, LIMIT_NAMES } from '../../domain/metrics/limits';
import { isolateName } from '../../i18n/isolate';
import { formatNumber } from '../../i18n/numbers';
import type { Counted } from '../../store/http/read-answer';
import type { Filters } from './table-view';

interface TableSummaryProps {
  page: Counted<unknown>;
  filters: Filters;
  /** With no filter. */
  records: number | undefined;
  devices: readonly LatestReading[];
}

export function TableSummary({ page, filters, records, devices }: TableSummaryProps): ReactElement {
  const { i18n, t } = useLingui();
  const [shown, total] = [formatNumber(page.rows.length), formatNumber(page.total)];
  const name = devices.find(({ device_id }) => device_id === filters.device)?.device_name;
  const [device, search] = [
    isolateName(i18n, name || filters.device),
    isolateName(i18n, filters.search),
  ];
  const count = formatNumber(records ?? 0);
  const custom = devices.filter(({ settings }) =>
    LIMIT_NAMES.some((name) => settings[name] !== DEFAULT_LIMITS[name]),
  ).length;

  const showing = [
    t`Showing ${shown} of ${total} readings`,
    filters.device && t`for device ${device}`,
    filters.search && t`matching "${search}"`,
  ];
  const notes = [
    records !== undefined && t`Total records: ${count}`,
    custom > 0 &&
      t({
        message: plural(custom, {
          one: 'Using custom thresholds for # device',
          other: 'Using custom thresholds for # devices',
        }),
      }),
  ];
  return (
    <div className="data-table-summary" part="summary">
      <p>{showing.filter(Boolean).join(' ')}</p>
      <p className="data-table-notes">{notes.filter(Boolean).join(' · ')}</p>
    </div>
  );
}
