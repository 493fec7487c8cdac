import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Undo2 } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { Import, Imports, Undone } from '../../../domain/api/imports';
import { MINUTE_MS } from '../../../domain/time/durations';
import { isolateName } from '../../../i18n/isolate';
import { formatNumber } from '../../../i18n/numbers';
import { Button } from '../../../ui/button';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { devicePath } from '../../base/paths';
import { ConfirmDialog } from '../../kit/dialogs/dialog';

const UNDO_WITHIN_MS = 10 * MINUTE_MS;

function Facts({ item }: { item: Import }): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  const count = item.readings;
  const from = formats.dateTime(Date.parse(item.from));
  const to = formats.dateTime(Date.parse(item.to));
  const facts = [
    formats.dateTime(Date.parse(item.created_at)),
    t`${plural(count, { one: '# reading', other: '# readings' })}`,
  ];
  return (
    <div className="import-facts">
      <p className="import-file">
        <bdi>{item.file ?? t`Import`}</bdi>
      </p>
      <p className="import-muted">
        {facts.join(' · ')} · <bdi>{item.by ?? t`Device key`}</bdi>
      </p>
      <p className="import-muted">{t`From ${from} to ${to}, on the farm's clock.`}</p>
    </div>
  );
}

function UndoneNotice({ undone }: { undone: Undone }): ReactElement {
  const { t } = useLingui();
  const removed = formatNumber(undone.removed);
  const kept = formatNumber(undone.kept);
  const notice = useRef<HTMLDivElement>(null);
  // The button that was pressed is gone, and the page above may have grown.
  useEffect(() => notice.current?.focus(), []);
  return (
    <div ref={notice} className="import-outcome" tabIndex={-1}>
      <Notice tone={undone.kept > 0 ? 'warn' : 'ok'} role="status" title={t`Import undone.`}>
        {t`Readings removed: ${removed}.`}{' '}
        {undone.kept > 0 && t`Already merged with others into averages, and kept: ${kept}.`}
      </Notice>
    </div>
  );
}

interface PastImportsProps {
  deviceId: string;
  /** Nothing is undone under a file that is being sent. */
  isSending: boolean;
  onUndone(): void;
}

export function PastImports({ deviceId, isSending, onUndone }: PastImportsProps): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const { data } = store.resource<Imports>(`${devicePath(deviceId)}/imports`).value;
  const [chosen, setChosen] = useState<Import>();
  const [undone, setUndone] = useState<Undone>();
  if (isSending && undone) setUndone(undefined);
  const nameOf = ({ file }: Import): string => isolateName(i18n, file ?? t`Import`);

  async function undo({ id }: Import): Promise<void> {
    const request = { method: 'DELETE', timeoutMs: UNDO_WITHIN_MS } as const;
    setUndone(await store.client.request<Undone>(`/imports/${id}`, request));
    onUndone();
    await store.refresh();
  }

  function undoLabel(item: Import): string {
    const name = nameOf(item);
    return t`Undo the import of ${name}`;
  }

  return (
    <>
      {undone && !chosen && <UndoneNotice undone={undone} />}
      {data && data.imports.length > 0 && (
        <section className="import-part">
          <h3>{t`Earlier imports`}</h3>
          <ul className="import-list">
            {data.imports.map((item) => (
              <li key={item.id}>
                <Facts item={item} />
                <Button
                  icon={Undo2}
                  aria-label={undoLabel(item)}
                  disabled={isSending}
                  onClick={() => setChosen(item)}
                >{t`Undo`}</Button>
              </li>
            ))}
          </ul>
        </section>
      )}
      {chosen && (
        <ConfirmDialog
          title={t`Undo this import?`}
          confirmLabel={t`Remove its readings`}
          failureTitle={t`The import was not undone`}
          onConfirm={() => undo(chosen)}
          onClose={() => setChosen(undefined)}
        >
          <Facts item={chosen} />
          <p>{t`Only the values that it added are removed. If a later file found them already there, import that file again.`}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
