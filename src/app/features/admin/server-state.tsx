import { useLingui } from '@lingui/react/macro';
import { DatabaseBackup, HardDrive } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ServerState } from '../../../domain/api/summary';
import { isolateName } from '../../../i18n/isolate';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import './server-state.css';

function sizeText(bytes = 0): string {
  return bytes < 1e9 ? `${Math.floor(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

function Warnings({ state: { warnings, backups } }: { state: ServerState }): ReactElement {
  const { t } = useLingui();
  const isFull = warnings.includes('on_reserve');
  return (
    <>
      {warnings.includes('disk_low') && (
        <Notice
          tone={isFull ? 'high' : 'warn'}
          title={isFull ? t`The server's disk is full.` : t`The server's disk is nearly full.`}
        >
          {isFull
            ? t`Free some space now. Alarms work only until a small reserve is used up.`
            : t`Free some space on it. The houses cannot be watched once it is full.`}
        </Notice>
      )}
      {backups?.failure && (
        <Notice tone="warn" title={t`The nightly backup failed.`}>
          <bdi dir="ltr">{backups.failure}</bdi>
        </Notice>
      )}
      {warnings.includes('not_sending') && (
        <Notice tone="high" title={t`Alarms are not being sent.`}>
          {t`The server's log gives the cause.`}
        </Notice>
      )}
    </>
  );
}

/** What the server warns of, its last backup and its disk. */
export function ServerStateView(): ReactElement | null {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const { data: state, error } = useFarmStore().resource<ServerState>('/admin/server').value;
  if (!state || error) return null;

  const { backups, disk } = state;
  const time = backups?.last && formats.dateTime(Date.parse(backups.last.at));
  const free = isolateName(i18n, sizeText(disk?.free_bytes));
  const total = isolateName(i18n, sizeText(disk?.total_bytes));
  return (
    <>
      <Warnings state={state} />
      <ul className="server-state">
        <li>
          <DatabaseBackup />
          {backups ? (
            <span>
              {time ? t`Last backup: ${time}` : t`No backup yet`}
              {' · '}
              <bdi dir="ltr">{backups.folder}</bdi>
            </span>
          ) : (
            t`The server makes no backups of PostgreSQL. Schedule your own.`
          )}
        </li>
        {disk && (
          <li>
            <HardDrive />
            {t`Disk: ${free} free of ${total}`}
          </li>
        )}
      </ul>
    </>
  );
}
