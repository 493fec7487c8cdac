import { useLingui } from '@lingui/react/macro';
import {
  ArrowDown,
  ArrowUp,
  Check,
  ChevronsDown,
  ChevronsUp,
  CircleQuestionMark,
  CircleX,
  type LucideIcon,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Reading } from '../../domain/api/readings';
import { bandOf } from '../../domain/metrics/limits';
import { type Metric, UNITS } from '../../domain/metrics/metrics';
import {
  type CardStatus,
  type CellGap,
  type CellStatus,
  cardStatus,
  cellStatus,
} from '../../domain/metrics/status';
import { statusText } from '../../i18n/metric-text';
import { formatValue } from '../../i18n/numbers';
import { Quantity } from '../../ui/quantity';
import { GAP_WORDS, STATUS_WORDS } from './cell-text';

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
  children: ReactNode;
}

function Cell({ status, icon: Icon, meaning, children }: CellProps): ReactElement {
  return (
    <td title={meaning}>
      <span className="data-table-value" part={`cell cell-${status}`} data-cell={status}>
        {Icon && <Icon role="img" aria-label={meaning} strokeWidth={2.5} />}
        {children}
      </span>
    </td>
  );
}

export interface ValueCellProps {
  row: Reading;
  metric: Metric;
}

export function ValueCell({ row, metric }: ValueCellProps): ReactElement {
  const { i18n, t } = useLingui();
  const value = row[metric];
  if (value === undefined) return <Cell status="absent">{i18n._(GAP_WORDS.absent)}</Cell>;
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
  if (status === 'optimal' && row.faults[metric]) {
    return (
      <Cell status="suspect" icon={CircleQuestionMark} meaning={i18n._(GAP_WORDS.suspect)}>
        {quantity}
      </Cell>
    );
  }
  const side = band.low === undefined ? 'normal' : cardStatus(metric, value, row.settings);
  const word = i18n._(STATUS_WORDS[status]);
  const meaning = side === 'normal' ? word : `${word}: ${statusText(i18n, metric, side)}`;
  return (
    <Cell status={status} icon={ICONS[status][side] ?? ICONS[status].plain} meaning={meaning}>
      {quantity}
    </Cell>
  );
}
