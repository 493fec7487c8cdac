import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Bell as BellIcon, BellOff, CircleCheck, X } from 'lucide-react';
import { type MouseEvent, type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Bell, BellRow } from '../../../../domain/api/notifications';
import { alarmPlace } from '../../../../i18n/alarm-text';
import { Age } from '../../../../ui/age';
import { Button } from '../../../../ui/button';
import { StateMessage } from '../../../../ui/state-message';
import { Tabs } from '../../../../ui/tabs';
import { SEVERITY_TONES } from '../../../../ui/tone';
import { SEVERITY_ICONS, SEVERITY_WORDS } from '../../../../widgets/alert-list/severity-look';
import { alarmPath } from '../../../base/paths';
import { Loaded } from '../../../kit/page/loaded';
import { UnreadTitle } from '../../alarms/unread-title';
import type { Inbox } from '../inbox';
import { noticeDetail, noticeTitle } from '../notice-text';
import { AlarmsElsewhere, useAlarmsElsewhere } from './elsewhere';
import { SettingsTab } from './settings-tab';
import './panel.css';

const ICONS = { ...SEVERITY_ICONS, success: CircleCheck };
const TONES = { ...SEVERITY_TONES, success: 'ok' };

interface NoticeListProps {
  inbox: Inbox;
  rows: readonly BellRow[];
  emptyTitle: string;
  onRemove?: (row: BellRow, press: MouseEvent) => void;
}

type NoticeRowProps = Pick<NoticeListProps, 'inbox' | 'onRemove'> & { row: BellRow };

function NoticeRow({ row, inbox, onRemove }: NoticeRowProps): ReactElement {
  const { t, i18n } = useLingui();
  const { alert, type, is_read: isRead } = row;
  const Icon = ICONS[type];
  const markRead = (): void => inbox.markRead([row]);
  return (
    <li className="bell-row" data-tone={TONES[type]} data-read={isRead}>
      <Icon />
      <div className="bell-row-body">
        <UnreadTitle isRead={isRead} onRead={markRead}>
          {noticeTitle(i18n, row)}
        </UnreadTitle>
        <p>{noticeDetail(i18n, row)}</p>
        <p className="bell-row-facts">
          {alert.device_name && (
            <Link href={alarmPath(alert)} onClick={markRead}>
              <bdi>{alarmPlace(i18n, alert)}</bdi>
            </Link>
          )}
          <Age since={row.at} />
          {alert.resolved_at && type !== 'success' && <span>{t`Ended`}</span>}
        </p>
      </div>
      {onRemove && (
        <Button
          variant="quiet"
          icon={X}
          aria-label={t`Remove notification`}
          onClick={(press) => onRemove(row, press)}
        />
      )}
    </li>
  );
}

function NoticeList({ rows, emptyTitle, ...forRow }: NoticeListProps): ReactElement {
  if (rows.length === 0) return <StateMessage icon={BellIcon} title={emptyTitle} />;
  return (
    <ul className="bell-rows">
      {rows.map((row) => (
        <NoticeRow key={row.id} row={row} {...forRow} />
      ))}
    </ul>
  );
}

function CurrentTab({ inbox, bell }: { inbox: Inbox; bell: Bell }): ReactElement {
  const { t } = useLingui();
  const rows = bell.rows.filter((row) => row.is_current);
  const elsewhere = useAlarmsElsewhere();
  if (!bell.settings.enabled) {
    return (
      <>
        <AlarmsElsewhere alarms={elsewhere} />
        <StateMessage icon={BellOff} tone="warn" title={t`Notifications are turned off`} />
      </>
    );
  }

  function remove(gone: readonly BellRow[], press: MouseEvent): void {
    // The pressed button is about to go, and would take the keyboard's place with it.
    press.currentTarget.closest('section')?.focus({ preventScroll: true });
    inbox.remove(gone);
  }

  return (
    <>
      <AlarmsElsewhere alarms={elsewhere} />
      {rows.length > 0 && (
        <div className="bell-tools">
          <Button variant="quiet" onClick={() => inbox.markRead(rows)}>
            {t`Mark all as read`}
          </Button>
          <Button variant="quiet" onClick={(press) => remove(rows, press)}>{t`Clear All`}</Button>
        </div>
      )}
      <NoticeList
        inbox={inbox}
        rows={rows.slice(0, bell.settings.maxNotifications)}
        emptyTitle={elsewhere.length > 0 ? t`No notifications in this farm` : t`No notifications`}
        onRemove={(row, press) => remove([row], press)}
      />
    </>
  );
}

const LABELS = { all: msg`All`, unread: msg`Unread`, ...SEVERITY_WORDS };
const FILTERS = ['all', 'unread', 'critical', 'warning', 'info'] as const;

type HistoryFilter = (typeof FILTERS)[number];

export function historyOf(rows: readonly BellRow[], filter: HistoryFilter): BellRow[] {
  const passes = ({ type, is_read }: BellRow): boolean =>
    filter === 'unread' ? !is_read : ['all', type === 'success' ? 'info' : type].includes(filter);
  return rows.filter(passes).sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}

function HistoryTab({ inbox, bell }: { inbox: Inbox; bell: Bell }): ReactElement {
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

const TABS = { current: CurrentTab, history: HistoryTab, settings: SettingsTab };

export function Panel({ inbox }: { inbox: Inbox }): ReactElement {
  const { t } = useLingui();
  const [tab, setTab] = useState<keyof typeof TABS>('current');
  const Tab = TABS[tab];
  return (
    <Tabs
      label={t`Notifications`}
      value={tab}
      onChange={setTab}
      tabs={[
        { value: 'current', label: t`Notifications` },
        { value: 'history', label: t`History` },
        { value: 'settings', label: t`Settings` },
      ]}
    >
      <Loaded resource={inbox.bell.value} failureTitle={t`Unable to Load Data`}>
        {(bell) => <Tab inbox={inbox} bell={bell} />}
      </Loaded>
    </Tabs>
  );
}
