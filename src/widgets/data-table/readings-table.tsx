import { useLingui } from '@lingui/react/macro';
import { ArrowDownWideNarrow, ArrowUpNarrowWide, ChevronsUpDown } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Reading } from '../../domain/api/readings';
import { METRICS } from '../../domain/metrics/metrics';
import type { Sort, SortColumn } from '../../domain/metrics/status';
import type { WallClock } from '../../domain/time/wall-clock';
import { metricLabel } from '../../i18n/metric-text';
import { useFormats } from '../../ui/farm-context';
import { Table } from '../../ui/table';
import { timeText } from './cell-text';
import { nextSort } from './table-view';
import { rowKey, type Selection } from './use-selection';
import { ValueCell } from './value-cell';
import '../../ui/checkbox.css';
import './readings-table.css';

export interface ReadingsTableProps {
  rows: readonly Reading[];
  sort: Sort;
  selection: Selection;
  clock: WallClock;
  onSort: (sort: Sort) => void;
}

interface SelectBoxProps extends Pick<ReadingsTableProps, 'rows' | 'selection'> {
  label: string;
}

function SelectBox({ rows, selection, label }: SelectBoxProps): ReactElement {
  const count = rows.filter(selection.has).length;
  return (
    <label className="data-table-box">
      <input
        type="checkbox"
        className="checkbox-box"
        aria-label={label}
        checked={count === rows.length}
        ref={(box) => {
          if (box) box.indeterminate = count > 0 && count < rows.length;
        }}
        onChange={(event) => selection.set(rows, event.target.checked)}
      />
    </label>
  );
}

const ORDERS = {
  asc: { name: 'ascending', Icon: ArrowUpNarrowWide },
  desc: { name: 'descending', Icon: ArrowDownWideNarrow },
  none: { name: undefined, Icon: ChevronsUpDown },
} as const;

export function ReadingsTable(props: ReadingsTableProps): ReactElement {
  const { rows, sort, selection, clock, onSort } = props;
  const { i18n, t } = useLingui();
  const formats = useFormats();

  function heading(column: SortColumn, label: string): ReactElement {
    const { name, Icon } = ORDERS[column === sort.sortBy ? sort.sortOrder : 'none'];
    return (
      <th key={column} scope="col" aria-sort={name}>
        <button
          type="button"
          className="data-table-sort"
          onClick={() => onSort(nextSort(sort, column))}
        >
          {label}
          <Icon />
        </button>
      </th>
    );
  }

  function line(row: Reading): ReactElement {
    const { device_id: device, device_name: name } = row;
    const time = timeText(i18n, formats, clock, Date.parse(row.timestamp));
    return (
      <tr key={rowKey(row)} part="row" data-selected={selection.has(row)}>
        <td>
          <SelectBox rows={[row]} selection={selection} label={t`Select ${device} at ${time}`} />
        </td>
        <td className="data-table-device">
          <bdi>{device}</bdi> {name !== device && <bdi className="data-table-name">{name}</bdi>}
        </td>
        {METRICS.map((metric) => (
          <ValueCell key={metric} row={row} metric={metric} />
        ))}
        <td>
          <time dateTime={row.timestamp}>{time}</time>
        </td>
      </tr>
    );
  }

  return (
    <Table label={t`Sensor Readings`}>
      <thead>
        <tr>
          <td>
            <SelectBox rows={rows} selection={selection} label={t`Select all on this page`} />
          </td>
          {heading('device_id', t`Device ID`)}
          {METRICS.map((metric) => heading(metric, metricLabel(i18n, metric)))}
          {heading('timestamp', t`Timestamp`)}
        </tr>
      </thead>
      <tbody>{rows.map(line)}</tbody>
    </Table>
  );
}
