import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Bell, BellRow } from '../../../../domain/api/notifications';
import { Button } from '../../../../ui/button';
import { SEVERITY_WORDS } from '../../../../widgets/alert-list/severity-look';
import type { Inbox } from '../inbox';
import { NoticeList } from './notice-list';

const LABELS = { all: msg`All`, unread: msg`Unread`, ...SEVERITY_WORDS };
const FILTERS = ['all', 'unread', 'critical', 'warning', 'info'] as const;

type HistoryFilter = (typeof FILTERS)[number];

export function historyOf(rows: readonly BellRow[], filter: HistoryFilter): BellRow[] {
  const passes = ({ type, is_read }: BellRow): boolean =>
    filter === 'unread' ? !is_read : ['all', type === 'success' ? 'info' : type].includes(filter);
  return rows.filter(passes).sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}

export function HistoryTab({ inbox, bell }: { inbox: Inbox; bell: Bell }): ReactElement {
  const { t, i18n } = useLingui();
  const [filter, setFilter] = useState<HistoryFilter>('all');
  return (
    <>
      <fieldset className="bell-filters" aria-label={t`Filter alerts`}>
        {FILTERS.map((each) => (
          <Button key={each} aria-pressed={each === filter} onClick={() => setFilter(each)}>
            {i18n._(LABELS[each])}
          </Button>
        ))}
      </fieldset>
      <NoticeList
        inbox={inbox}
        rows={historyOf(bell.rows, filter)}
        emptyTitle={filter === 'all' ? t`No notifications` : t`No alerts match the current filter`}
      />
    </>
  );
}
