import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Button } from '../../../ui/button';
import { SEVERITY_WORDS } from '../../../widgets/alert-list/severity-look';
import type { Inbox } from '../inbox';
import { filterHistory, HISTORY_FILTERS, type HistoryFilter } from '../notice-rules';
import { NoticeList } from './notice-list';

const LABELS = { all: msg`All`, unread: msg`Unread`, ...SEVERITY_WORDS };

export function HistoryTab({ inbox }: { inbox: Inbox }): ReactElement {
  const { t, i18n } = useLingui();
  const [filter, setFilter] = useState<HistoryFilter>('all');
  return (
    <>
      <fieldset className="bell-filters" aria-label={t`Filter alerts`}>
        {HISTORY_FILTERS.map((each) => (
          <Button key={each} aria-pressed={each === filter} onClick={() => setFilter(each)}>
            {i18n._(LABELS[each])}
          </Button>
        ))}
      </fieldset>
      <NoticeList
        inbox={inbox}
        rows={filterHistory(inbox.rows.value, filter)}
        emptyTitle={filter === 'all' ? t`No notifications` : t`No alerts match the current filter`}
      />
    </>
  );
}
