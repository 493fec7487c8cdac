import { useLingui } from '@lingui/react/macro';
import { Boxes, Plus, Upload } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CataloguePage } from '../../../../domain/api/catalogue';
import type { Resource } from '../../../../store/resource';
import { Button } from '../../../../ui/button';
import { Card } from '../../../../ui/card';
import { useFarmStore } from '../../../../ui/farm-context';
import { StateMessage } from '../../../../ui/state-message';
import { TextField } from '../../../../ui/text-field';
import { useDebounced } from '../../../kit/fields/use-debounced';
import { Loaded } from '../../../kit/page/loaded';
import { BulkDialog } from './bulk-dialog';
import { CATALOGUE_PATH } from './catalogue-path';
import { CatalogueTable } from './catalogue-table';
import { EntryDialog } from './entry-dialog';
import './catalogue.css';

const PAGE_SIZE = 10;

/** The last page stays while the next one loads, so that the pager keeps the focus. */
function useCataloguePage(page: number, search: string): Resource<CataloguePage> {
  const query = { page, limit: PAGE_SIZE, search };
  const resource = useFarmStore().resource<CataloguePage>(CATALOGUE_PATH, query).value;
  const [shown, setShown] = useState(resource.data);
  if (resource.data && resource.data !== shown) setShown(resource.data);
  return { ...resource, data: resource.data ?? (resource.error ? undefined : shown) };
}

interface PagerProps {
  page: number;
  pages: number;
  onPage: (page: number) => void;
}

function Pager({ page, pages, onPage }: PagerProps): ReactElement | null {
  const { t } = useLingui();
  if (pages <= 1) return null;
  return (
    <div className="catalogue-pager">
      <Button disabled={page <= 1} onClick={() => onPage(page - 1)}>{t`Previous`}</Button>
      <span role="status">{t`Page ${page} of ${pages}`}</span>
      <Button disabled={page >= pages} onClick={() => onPage(page + 1)}>{t`Next`}</Button>
    </div>
  );
}

function Entries({ search }: { search: string }): ReactElement {
  const { t } = useLingui();
  const [place, setPlace] = useState({ search, page: 1 });
  if (place.search !== search) setPlace({ search, page: 1 });
  const resource = useCataloguePage(place.page, place.search);

  return (
    <Loaded resource={resource} failureTitle={t`Failed to fetch devices`}>
      {({ data, pagination }) => (
        <>
          {data.length > 0 ? (
            <CatalogueTable entries={data} isCurrent={!resource.error} />
          ) : (
            <StateMessage icon={Boxes} title={t`No Registered Devices`}>
              {search
                ? t`No device matches your search.`
                : t`A farm can add a device only once its serial is listed here.`}
            </StateMessage>
          )}
          <Pager
            page={place.page}
            pages={pagination.pages}
            onPage={(page) => setPlace({ search, page })}
          />
        </>
      )}
    </Loaded>
  );
}

/** The company's serials, which are the only ones that a farm can add. */
export function CatalogueTab(): ReactElement {
  const { t } = useLingui();
  const [typed, setTyped] = useState('');
  const search = useDebounced(typed.trim());
  const [dialog, setDialog] = useState<'add' | 'bulk' | null>(null);
  const close = (): void => setDialog(null);

  return (
    <Card>
      <div className="catalogue-tools">
        <TextField
          type="search"
          label={t`Search by serial or model`}
          maxLength={100}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button icon={Upload} onClick={() => setDialog('bulk')}>{t`Bulk Upload`}</Button>
        <Button variant="primary" icon={Plus} onClick={() => setDialog('add')}>
          {t`Add Device`}
        </Button>
      </div>
      <Entries search={search} />
      {dialog === 'add' && <EntryDialog onClose={close} />}
      {dialog === 'bulk' && <BulkDialog onClose={close} />}
    </Card>
  );
}
