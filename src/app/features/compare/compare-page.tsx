import { useLingui } from '@lingui/react/macro';
import { ArrowDown, ArrowUp, Bird, Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { ComparedHouse } from '../../../domain/api/compare';
import { MAX_AGE_DAYS } from '../../../domain/flocks/stays';
import { formatFixed } from '../../../i18n/numbers';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { Notice } from '../../../ui/notice';
import { saveFile } from '../../../ui/save-file';
import { Spinner } from '../../../ui/spinner';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import { Table } from '../../../ui/table';
import { errorText } from '../../base/error-text';
import { inFarm } from '../../base/other-farms';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { Form } from '../../kit/forms/form';
import { Page } from '../../kit/page/page';
import { type Column, columnsOf, comparisonCsv, sortHouses } from './columns';
import { useComparison } from './use-comparison';
import './compare.css';

const DAY_RULE = { min: 0, max: MAX_AGE_DAYS, whole: true };
const WEEK_DAYS = 7;
const ROWS_A_STEP = 100;

interface Days {
  first: number;
  last: number;
}

function DaysForm({
  days,
  onChoose,
}: {
  days: Days;
  onChoose: (days: Days) => void;
}): ReactElement {
  const { t } = useLingui();
  const [typedFirst, setFirst] = useState(String(days.first));
  const [typedLast, setLast] = useState(String(days.last));
  const first = readNumber(typedFirst, DAY_RULE);
  const lastRule = { ...DAY_RULE, min: first ?? 0 };
  const last = readNumber(typedLast, lastRule);
  return (
    <Form onSubmit={() => first !== null && last !== null && onChoose({ first, last })}>
      <div className="compare-days">
        <NumberField
          label={t`From day`}
          rule={DAY_RULE}
          value={typedFirst}
          invalid={first === null}
          onChange={setFirst}
        />
        <NumberField
          label={t`To day`}
          rule={lastRule}
          value={typedLast}
          invalid={last === null}
          onChange={setLast}
        />
        <Button type="submit" variant="primary">{t`Compare`}</Button>
      </div>
    </Form>
  );
}

interface RowProps {
  house: ComparedHouse;
  columns: readonly Column[];
  days: Days;
}

function Row({ house, columns, days }: RowProps): ReactElement {
  const { t } = useLingui();
  const day = house.last_day;
  return (
    <tr>
      <th scope="row">
        <Link href={inFarm(`/flocks/${house.flock.id}/report`, house.farm_id)}>
          <bdi>{house.farm_name}</bdi> · <bdi>{house.house_name}</bdi>
        </Link>
        {day < days.last && <small>{t`Only up to day ${day}`}</small>}
      </th>
      {columns.map(({ key, of, decimals }) => {
        const value = of(house);
        return <td key={key}>{value === null ? '—' : formatFixed(value, decimals)}</td>;
      })}
    </tr>
  );
}

function Results({ days }: { days: Days }): ReactElement {
  const { t, i18n } = useLingui();
  const { houses, farmsDone, farms, error } = useComparison(days.first, days.last);
  const [sort, setSort] = useState({ key: 'temperature', isAscending: true });
  const [shown, setShown] = useState(ROWS_A_STEP);
  const all = columnsOf(i18n);
  const columns = all.filter(({ of }) => houses.some((house) => of(house) !== null));
  const sorted = sortHouses(
    houses,
    all.find(({ key }) => key === sort.key),
    sort.isAscending,
  );
  const isWhole = farmsDone === farms;

  /** The first press puts the worst on top. */
  function heading(key: string, label: string, startsAscending = false): ReactElement {
    const isSorted = key === sort.key;
    const order = sort.isAscending ? 'ascending' : 'descending';
    const Arrow = sort.isAscending ? ArrowUp : ArrowDown;
    const next = { key, isAscending: isSorted ? !sort.isAscending : startsAscending };
    return (
      <th key={key} scope="col" aria-sort={isSorted ? order : undefined}>
        <button type="button" onClick={() => setSort(next)}>
          {label}
          {isSorted && <Arrow />}
        </button>
      </th>
    );
  }

  function save(): void {
    const file = new Blob([comparisonCsv(i18n, sorted, days.first)], { type: 'text/csv' });
    saveFile(file, `houses-day-${days.first}-to-${days.last}.csv`);
  }

  return (
    <>
      {error && (
        <Notice tone="high" role="alert" title={t`The comparison is not complete.`}>
          {errorText(i18n, error)}
        </Notice>
      )}
      {!isWhole && !error && (
        <Spinner label={farms ? t`Farms done: ${farmsDone} of ${farms}` : undefined} />
      )}
      {isWhole && houses.length === 0 && (
        <Card>
          <StateMessage icon={Bird} title={t`No flock has reached this age`}>
            {t`Houses are compared by the age of their birds. Place a flock under Flocks, or choose earlier days.`}
          </StateMessage>
        </Card>
      )}
      {houses.length > 0 && (
        <Card
          className="compare"
          subtitle={t`Each house's latest flock that has reached these days. Time with no data does not count as inside the limits.`}
          title={t`Houses`}
          aside={
            <Button icon={Download} disabled={!isWhole} onClick={save}>{t`Export CSV`}</Button>
          }
        >
          <Table label={t`Houses`}>
            <thead>
              <tr>
                {heading('house', t`House`, true)}
                {columns.map(({ key, label, isInside }) => heading(key, label, isInside))}
              </tr>
            </thead>
            <tbody>
              {sorted.slice(0, shown).map((house) => (
                <Row key={house.house_id} house={house} columns={columns} days={days} />
              ))}
            </tbody>
          </Table>
          {houses.length > shown && (
            <Button onClick={() => setShown(shown + ROWS_A_STEP)}>{t`Show more`}</Button>
          )}
        </Card>
      )}
    </>
  );
}

export function ComparePage(): ReactElement {
  const { t } = useLingui();
  const [search, setSearch] = useSearchParams();
  // Pressing Compare again, after a failure too, starts afresh.
  const [presses, setPresses] = useState(0);
  const first = readNumber(search.get('from') ?? '', DAY_RULE) ?? 0;
  const week = Math.min(first + WEEK_DAYS - 1, MAX_AGE_DAYS);
  const last = readNumber(search.get('to') ?? '', { ...DAY_RULE, min: first }) ?? week;

  function choose(days: Days): void {
    setSearch({ from: String(days.first), to: String(days.last) }, { replace: true });
    setPresses(presses + 1);
  }

  return (
    <Page title={t`Compare houses`} details={<SimulatedBadge />}>
      <DaysForm days={{ first, last }} onChoose={choose} />
      <Results key={presses} days={{ first, last }} />
    </Page>
  );
}
