import { useLingui } from '@lingui/react/macro';
import { Boxes, Download, FunnelX, Plus, Upload } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CataloguePage } from '../../../../domain/api/catalogue';
import type { Fleet, FleetFilter } from '../../../../domain/api/fleet';
import { formatNumber } from '../../../../i18n/numbers';
import type { Resource } from '../../../../store/resource';
import { Button } from '../../../../ui/button';
import { Card } from '../../../../ui/card';
import { useFarmStore } from '../../../../ui/farm-context';
import { saveFile } from '../../../../ui/save-file';
import { Select } from '../../../../ui/select';
import { StateMessage } from '../../../../ui/state-message';
import { TextField } from '../../../../ui/text-field';
import { useMay } from '../../../base/access';
import { ActionError } from '../../../kit/actions/failure-notice';
import { useAction } from '../../../kit/actions/use-action';
import { useDebounced } from '../../../kit/fields/use-debounced';
import { Loaded } from '../../../kit/page/loaded';
import { BulkDialog } from './bulk-dialog';
import { CATALOGUE_PATH } from './catalogue-path';
import { CatalogueTable } from './catalogue-table';
import { EntryDialog } from './entry-dialog';
import { FleetFilters, FleetNotices, FleetTotals } from './fleet-overview';
import './catalogue.css';

const FLEET_PATH = '/admin/fleet';
const PAGE_SIZES = [10, 50, 200] as const;

interface Place {
  page: number;
  limit: number;
}

/**
 * A basic server has only the catalogue. The last page stays while the next one loads, so that the
 * controls keep the focus.
 */
function useListing(path: string, query: FleetFilter & Place): Resource<Fleet | CataloguePage> {
  const resource = useFarmStore().resource<Fleet | CataloguePage>(path, { ...query }).value;
  const [shown, setShown] = useState(resource.data);
  if (resource.data && resource.data !== shown) setShown(resource.data);
  return { ...resource, data: resource.data ?? (resource.error ? undefined : shown) };
}

interface PagerProps {
  place: Place;
  pagination: CataloguePage['pagination'];
  onChange: (place: Place) => void;
}

function Pager({ place, pagination, onChange }: PagerProps): ReactElement | null {
  const { t } = useLingui();
  const { limit } = place;
  if (pagination.pages <= 1 && limit === PAGE_SIZES[0]) return null;
  const [page, pages] = [formatNumber(place.page), formatNumber(Math.max(1, pagination.pages))];
  const turn = (by: number) => () => onChange({ limit, page: place.page + by });
  return (
    <div className="catalogue-pager">
      <Button disabled={place.page <= 1} onClick={turn(-1)}>{t`Previous`}</Button>
      <span role="status">{t`Page ${page} of ${pages}`}</span>
      <Button disabled={place.page >= pagination.pages} onClick={turn(1)}>{t`Next`}</Button>
      <Select
        hideLabel
        label={t`Rows on a page`}
        value={String(limit)}
        options={PAGE_SIZES.map((rows) => ({ value: String(rows), label: t`${rows} a page` }))}
        onChange={(rows) => onChange({ page: 1, limit: Number(rows) })}
      />
    </div>
  );
}

interface MatchesProps {
  total: number;
  filter: FleetFilter;
  /** Absent while nothing is filtered. */
  onClear?: () => void;
}

function Matches({ total, filter, onClear }: MatchesProps): ReactElement {
  const { t, i18n } = useLingui();
  const { client } = useFarmStore();
  const download = useAction();
  const count = formatNumber(total);

  async function save(): Promise<void> {
    const query = { ...filter, language: i18n.locale };
    const answer = await client.raw(`${FLEET_PATH}/export.csv`, { query });
    saveFile(await answer.blob(), 'fleet.csv');
  }

  return (
    <>
      <div className="fleet-matches">
        <span role="status">{onClear ? t`Serials found: ${count}` : t`Serials: ${count}`}</span>
        {onClear && (
          <Button variant="quiet" icon={FunnelX} onClick={onClear}>{t`Clear filters`}</Button>
        )}
        <Button
          variant="quiet"
          icon={Download}
          busy={download.busy}
          disabled={total === 0}
          onClick={() => download.run(save)}
        >
          {t`Export CSV`}
        </Button>
      </div>
      <ActionError action={download} title={t`Operation failed`} />
    </>
  );
}

/** The company's serials, which are the only ones that a farm can add, and how each is doing. */
export function CatalogueTab(): ReactElement {
  const { t } = useLingui();
  const hasFleet = useMay('manage-serials');
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState<FleetFilter>({});
  const filter = { ...chosen, search: useDebounced(typed.trim()) };
  const asked = JSON.stringify(filter);
  const [{ asked: placedFor, ...place }, setPlace] = useState<Place & { asked: string }>({
    asked,
    page: 1,
    limit: PAGE_SIZES[0],
  });
  if (placedFor !== asked) setPlace({ ...place, asked, page: 1 });
  const listing = useListing(hasFleet ? FLEET_PATH : CATALOGUE_PATH, { ...filter, ...place });
  // The last page is gone when its devices come back online under that filter.
  const lastPage = Math.max(1, listing.data?.pagination.pages ?? place.page);
  if (place.page > lastPage) setPlace({ ...place, asked, page: lastPage });
  const [dialog, setDialog] = useState<'add' | 'bulk' | null>(null);
  const close = (): void => setDialog(null);

  const isFiltered = Object.values(filter).some(Boolean);
  const fleet = listing.data && 'totals' in listing.data ? listing.data : undefined;
  const onChange = (change: FleetFilter): void => setChosen({ ...chosen, ...change });
  const fleetProps = fleet && { fleet, filter, onChange };

  function clear(): void {
    setTyped('');
    setChosen({});
  }

  return (
    <div className="page">
      {fleetProps && <FleetNotices {...fleetProps} />}
      {fleetProps && !listing.error && <FleetTotals {...fleetProps} />}
      <Card>
        <div className="catalogue-tools">
          <TextField
            type="search"
            label={
              hasFleet ? t`Search by serial, model, farm or owner` : t`Search by serial or model`
            }
            maxLength={100}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button icon={Upload} onClick={() => setDialog('bulk')}>{t`Bulk Upload`}</Button>
          <Button variant="primary" icon={Plus} onClick={() => setDialog('add')}>
            {t`Add Device`}
          </Button>
        </div>
        {fleetProps && <FleetFilters {...fleetProps} />}
        <Loaded resource={listing} failureTitle={t`Failed to fetch devices`}>
          {(page) => {
            const rows = 'devices' in page ? page.devices : page.data;
            const { pagination } = page;
            return (
              <>
                {fleet && (
                  <Matches
                    total={pagination.total}
                    filter={filter}
                    onClear={isFiltered ? clear : undefined}
                  />
                )}
                {rows.length > 0 ? (
                  <CatalogueTable entries={rows} isCurrent={!listing.error} />
                ) : (
                  <StateMessage icon={Boxes} title={t`No Registered Devices`}>
                    {isFiltered
                      ? t`No device matches your search.`
                      : t`A farm can add a device only once its serial is listed here.`}
                  </StateMessage>
                )}
                <Pager
                  place={place}
                  pagination={pagination}
                  onChange={(next) => setPlace({ ...next, asked })}
                />
              </>
            );
          }}
        </Loaded>
        {dialog === 'add' && <EntryDialog onClose={close} />}
        {dialog === 'bulk' && <BulkDialog onClose={close} />}
      </Card>
    </div>
  );
}
