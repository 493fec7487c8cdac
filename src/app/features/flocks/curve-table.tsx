import { useLingui } from '@lingui/react/macro';
import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { CURVE_BOUNDS } from '../../../domain/flocks/stays';
import { UNITS } from '../../../domain/metrics/metrics';
import { Button } from '../../../ui/button';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { type CurveRow, DAY_RULE, TARGET_RULE } from './flock-draft';

const DAYS_TO_NEW_POINT = 7;

interface CurveTableProps {
  rows: CurveRow[];
  faults: readonly string[];
  onChange: (rows: CurveRow[]) => void;
}

function nextRow(rows: readonly CurveRow[]): CurveRow {
  const lastDay = Math.max(...rows.map(({ day }) => readNumber(day, DAY_RULE) ?? 0));
  return {
    key: Math.max(...rows.map(({ key }) => key)) + 1,
    day: String(lastDay + DAYS_TO_NEW_POINT),
    target: rows[rows.length - 1]?.target ?? '',
  };
}

export function CurveTable({ rows, faults, onChange }: CurveTableProps): ReactElement {
  const { t } = useLingui();
  const edit = (row: CurveRow, change: Partial<CurveRow>): void =>
    onChange(rows.map((each) => (each === row ? { ...row, ...change } : each)));

  function cells(row: CurveRow, point: number): ReactElement {
    const isDayAtFault = faults.includes(`day-${row.key}`);
    return (
      <tr key={row.key}>
        <td>
          <NumberField
            label={t`Day of point ${point}`}
            rule={DAY_RULE}
            value={row.day}
            invalid={isDayAtFault && readNumber(row.day, DAY_RULE) === null}
            error={isDayAtFault && t`Start at day 0, and give each day once.`}
            onChange={(day) => edit(row, { day })}
          />
        </td>
        <td>
          <NumberField
            label={t`Target of point ${point}`}
            rule={TARGET_RULE}
            value={row.target}
            invalid={faults.includes(`target-${row.key}`)}
            onChange={(target) => edit(row, { target })}
          />
        </td>
        <td>
          <Button
            variant="quiet"
            icon={X}
            aria-label={t`Remove point ${point}`}
            disabled={rows.length === 1}
            onClick={() => onChange(rows.filter((each) => each !== row))}
          />
        </td>
      </tr>
    );
  }

  return (
    <div>
      <table className="curve-table" aria-label={t`Curve`}>
        <thead>
          <tr>
            <th scope="col">{t`Day of age`}</th>
            <th scope="col" colSpan={2}>
              {t`Target`} <bdi dir="ltr">({UNITS.temperature})</bdi>
            </th>
          </tr>
        </thead>
        <tbody>{rows.map((row, index) => cells(row, index + 1))}</tbody>
      </table>
      <Button
        icon={Plus}
        disabled={rows.length >= CURVE_BOUNDS.points}
        onClick={() => onChange([...rows, nextRow(rows)])}
      >
        {t`Add a point`}
      </Button>
    </div>
  );
}
