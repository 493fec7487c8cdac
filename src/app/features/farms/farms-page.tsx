import { useLingui } from '@lingui/react/macro';
import { Scale, SearchX } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { OverviewFarm } from '../../../domain/api/overview';
import type { Summary } from '../../../domain/api/summary';
import { STANDINGS } from '../../../domain/codes/standings';
import { foldText } from '../../../domain/text/search-text';
import { farmsIn } from '../../../store/overview-client';
import { Card } from '../../../ui/card';
import { useFarmStore, useTheme } from '../../../ui/farm-context';
import { FarmRoot } from '../../../ui/farm-root';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import { TextField } from '../../../ui/text-field';
import { useLook } from '../../../widgets/farms/farm-look';
import { useApp } from '../../base/app-context';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { FarmRow } from './farm-row';
import './farms.css';

const SEARCH_FROM_FARMS = 10;

/** Someone who was invited has an empty farm of their own, which is no farm to watch. */
function farmsToList(summary: Summary): OverviewFarm[] {
  const farms = farmsIn(summary) ?? [];
  const inUse = farms.filter(({ role, houses }) => role !== 'owner' || houses.length > 0);
  return inUse.length > 0 ? inUse : farms;
}

function Counts({ farms }: { farms: readonly OverviewFarm[] }): ReactElement[] | null {
  const lookOf = useLook();
  if (useFarmStore().link.value !== 'live') return null;
  return STANDINGS.flatMap((status) => {
    const count = farms.filter((farm) => farm.status === status).length;
    const { tone, icon, word } = lookOf({ status });
    if (count === 0) return [];
    const variant = tone === 'high' ? 'solid' : tone === 'warn' ? 'soft' : 'quiet';
    return (
      <span key={status} className={`badge badge-${variant}`} data-tone={tone}>
        {icon}
        {`${word}: ${count}`}
      </span>
    );
  });
}

function FarmList({ summary }: { summary: Summary }): ReactElement {
  const { t } = useLingui();
  const [search, setSearch] = useState('');
  const farms = farmsToList(summary);
  const found = farms.filter(({ name }) => foldText(name).includes(foldText(search.trim())));
  return (
    <>
      {(farms.length >= SEARCH_FROM_FARMS || search) && (
        <TextField
          className="farms-search"
          type="search"
          label={t`Find a farm`}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      {found.length > 0 ? (
        <ul className="farm-list" aria-label={t`All my farms`}>
          {found.map((farm) => (
            <FarmRow key={farm.id} farm={farm} summary={summary} />
          ))}
        </ul>
      ) : (
        <Card>
          <StateMessage icon={SearchX} title={t`No farm has that in its name`} />
        </Card>
      )}
    </>
  );
}

function AllFarms(): ReactElement {
  const { t } = useLingui();
  const resource = useFarmStore().summary.value;
  return (
    <Page
      title={t`All my farms`}
      details={
        <>
          {resource.data && <Counts farms={farmsToList(resource.data)} />}
          <SimulatedBadge />
        </>
      }
      actions={
        <Link className="button button-secondary" href="/compare">
          <Scale />
          {t`Compare`}
        </Link>
      }
    >
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {(summary) => <FarmList summary={summary} />}
      </Loaded>
    </Page>
  );
}

/** All on this page reads the overview's store, its notice of a lost server included. */
export function FarmsPage(): ReactElement {
  const { i18n } = useLingui();
  const overview = useApp().session.current.value?.overview ?? null;
  return (
    <FarmRoot store={overview} i18n={i18n} theme={useTheme()}>
      <AllFarms />
    </FarmRoot>
  );
}
