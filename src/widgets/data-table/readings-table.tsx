import { useLingui } from '@lingui/react/macro';
import {
  ArrowDown,
  ArrowDownWideNarrow,
  ArrowUp,
  ArrowUpNarrowWide,
  Check,
  ChevronsDown,
  ChevronsUp,
  ChevronsUpDown,
  CircleQuestionMark,
  CircleX,
  type LucideIcon,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Reading } from '../../domain/api/readings';
import { bandOf } from '../../domain/metrics/limits';
import { METRICS, type Metric, UNITS } from '../../domain/metrics/metrics';
import type { Sort, SortColumn } from '../../domain/metrics/sort-columns';
import {
  type CardStatus,
  CELL_STATUSES,
  type CellGap,
  type CellStatus,
  cardStatus,
  cellStatus,
} from '../../domain/metrics/status';
import type { WallClock } from '../../domain/time/wall-clock';
import { metricLabel, statusText } from '../../i18n/metric-text';
import { formatValue } from '../../i18n/numbers';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { Quantity } from '../../ui/quantity';
import { Table } from '../../ui/table';
import { GAP_WORDS, STATUS_WORDS, timeText } from './cell-text';
import { nextSort } from './table-view';
import { rowKey, type Selection } from './use-selection';
import '../../ui/checkbox.css';

/** So that a status can be told without its colour. A gas has no direction. */
const ICONS: Record<CellStatus, { plain: LucideIcon } & Partial<Record<CardStatus, LucideIcon>>> = {
  optimal: { plain: Check },
  warning: { plain: TriangleAlert, high: ArrowUp, low: ArrowDown },
  critical: { plain: OctagonAlert, high: ChevronsUp, low: ChevronsDown },
};

interface CellProps {
  status: CellStatus | CellGap | 'invalid';
  icon?: LucideIcon;
  /** The tooltip, and what the icon says to a screen reader. */
  meaning?: string;
  /** Under the value. */
  note?: ReactNode;
  children: ReactNode;
}

function Cell({ status, icon: Icon, meaning, note, children }: CellProps): ReactElement {
  return (
    <td title={meaning}>
      <span className="data-table-value" part={`cell cell-${status}`} data-cell={status}>
        {Icon && <Icon role="img" aria-label={meaning} strokeWidth={2.5} />}
        {children}
      </span>
      {note}
    </td>
  );
}

interface ValueCellProps {
  row: Reading;
  metric: Metric;
  /** The ids of the sensors that have nothing plugged into them. */
  unplugged?: ReadonlySet<string>;
}

function spreadText(metric: Metric, values: number[]): string {
  const ends = [Math.min(...values), Math.max(...values)].map((end) => formatValue(metric, end));
  return [...new Set(ends)].join(' – ');
}

export function ValueCell({ row, metric, unplugged }: ValueCellProps): ReactElement {
  const { i18n, t } = useLingui();
  const all = row.sensors.filter((sensor) => sensor.metric === metric);
  const judged = all.filter(({ id, use }) => use === 'alarm' && !unplugged?.has(id));
  const values = judged.flatMap((sensor) => sensor.value ?? []);
  const rank = (each: number): number =>
    CELL_STATUSES.indexOf(cellStatus(metric, each, row.settings));
  const [worst] = [...values].sort((a, b) => rank(b) - rank(a) || b - a);
  // The mean of five probes hides a hot one.
  const value = worst !== undefined && rank(worst) > 0 ? worst : row[metric];
  if (value === undefined) {
    const others = all.flatMap((sensor) => sensor.value ?? []);
    return (
      <Cell status="absent">
        {others.length > 0 ? (
          <Quantity value={spreadText(metric, others)} unit={UNITS[metric]} />
        ) : (
          i18n._(GAP_WORDS.absent)
        )}
      </Cell>
    );
  }
  if (value === null) {
    return (
      <Cell status="failed" icon={CircleX} meaning={t`Sensor not working or disconnected`}>
        {i18n._(GAP_WORDS.failed)}
      </Cell>
    );
  }
  if (!Number.isFinite(value)) {
    return (
      <Cell status="invalid" icon={CircleX} meaning={t`Invalid sensor reading`}>
        {t`Invalid`}
      </Cell>
    );
  }

  const band = bandOf(metric, row.settings);
  const status = cellStatus(metric, value, row.settings);
  const quantity = (
    <Quantity value={formatValue(metric, value, Object.values(band))} unit={UNITS[metric]} />
  );
  const listed = judged.map(
    (sensor) =>
      `${sensor.label ?? sensor.key ?? ''}: ${sensor.value === null ? '—' : formatValue(metric, sensor.value)}`,
  );
  const note = judged.length > 1 && values.length > 0 && (
    <span className="data-table-spread" title={listed.join('\n')}>
      <Quantity value={spreadText(metric, values)} />
    </span>
  );
  if (status === 'optimal' && (row.faults[metric] || values.length < judged.length)) {
    return (
      <Cell
        status="suspect"
        icon={CircleQuestionMark}
        meaning={i18n._(GAP_WORDS.suspect)}
        note={note}
      >
        {quantity}
      </Cell>
    );
  }
  const side = band.low === undefined ? 'normal' : cardStatus(metric, value, row.settings);
  const word = i18n._(STATUS_WORDS[status]);
  const meaning = side === 'normal' ? word : `${word}: ${statusText(i18n, metric, side)}`;
  return (
    <Cell
      status={status}
      icon={ICONS[status][side] ?? ICONS[status].plain}
      meaning={meaning}
      note={note}
    >
      {quantity}
    </Cell>
  );
}

interface ReadingsTableProps {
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
  const unplugged = new Set(
    useFarmStore()
      .summary.value.data?.houses.flatMap(({ sensors }) => sensors)
      .filter(({ status }) => status === 'not_connected')
      .map(({ id }) => id),
  );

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
          <ValueCell key={metric} {...{ row, metric, unplugged }} />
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
