import { useLingui } from '@lingui/react/macro';
import { Bell, CircleCheck, X } from 'lucide-react';
import type { MouseEvent, ReactElement } from 'react';
import { Link } from 'wouter';
import type { BellRow } from '../../../../domain/api/notifications';
import { Age } from '../../../../ui/age';
import { Button } from '../../../../ui/button';
import { StateMessage } from '../../../../ui/state-message';
import { SEVERITY_TONES } from '../../../../ui/tone';
import { SEVERITY_ICONS } from '../../../../widgets/alert-list/severity-look';
import { alarmPath } from '../../../base/alarm-path';
import { UnreadTitle } from '../../alarms/unread-title';
import type { Inbox } from '../inbox';
import { noticeDetail, noticeTitle } from '../notice-text';

const ICONS = { ...SEVERITY_ICONS, success: CircleCheck };
const TONES = { ...SEVERITY_TONES, success: 'ok' };

export interface NoticeListProps {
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
              <bdi>{alert.device_name}</bdi>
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

export function NoticeList({ rows, emptyTitle, ...forRow }: NoticeListProps): ReactElement {
  if (rows.length === 0) return <StateMessage icon={Bell} title={emptyTitle} />;
  return (
    <ul className="bell-rows">
      {rows.map((row) => (
        <NoticeRow key={row.id} row={row} {...forRow} />
      ))}
    </ul>
  );
}
