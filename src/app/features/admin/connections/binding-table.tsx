import { useLingui } from '@lingui/react/macro';
import { Check, Hourglass, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Binding } from '../../../../domain/api/connecting';
import { isolateNumber } from '../../../../i18n/isolate';
import { Badge } from '../../../../ui/badge';
import { Button } from '../../../../ui/button';
import { useFarmStore } from '../../../../ui/farm-context';
import { Table } from '../../../../ui/table';
import { ConfirmDialog } from '../../../kit/dialogs/confirm-dialog';

function UnbindButton({ binding }: { binding: Binding }): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const [isAsking, setAsking] = useState(false);
  const topic = isolateNumber(i18n, binding.topic);
  const title = t`Unbind ${topic}`;

  async function unbind(): Promise<void> {
    await store.client.request(`/admin/mqtt/bindings/${binding.id}`, { method: 'DELETE' });
    await store.refresh();
  }

  return (
    <>
      <Button variant="quiet" icon={Trash2} aria-label={title} onClick={() => setAsking(true)} />
      {isAsking && (
        <ConfirmDialog
          title={title}
          confirmLabel={t`Unbind`}
          failureTitle={t`Operation failed`}
          onConfirm={unbind}
          onClose={() => setAsking(false)}
        >
          <p>{t`Its device gets no more readings from this topic.`}</p>
        </ConfirmDialog>
      )}
    </>
  );
}

export interface BindingTableProps {
  bindings: readonly Binding[];
  isCurrent: boolean;
}

export function BindingTable({ bindings, isCurrent }: BindingTableProps): ReactElement {
  const { t } = useLingui();
  const headings = [t`Topic`, t`Device`, t`Timed by`, t`Topic for commands`, t`Status`, t`Actions`];
  return (
    <Table label={t`Bound topics`} headings={headings}>
      <tbody>
        {bindings.map((binding) => (
          <tr key={binding.id}>
            <td>
              <bdi dir="ltr">{binding.topic}</bdi>
            </td>
            <td>
              <bdi>{binding.device_name}</bdi>
              <p className="field-note">
                <bdi>{binding.device_serial}</bdi>
              </p>
            </td>
            <td>{binding.has_time ? t`The message` : t`Its arrival`}</td>
            <td>
              <bdi dir="ltr">{binding.command_topic ?? '—'}</bdi>
            </td>
            <td>
              {binding.listening ? (
                <Badge tone={isCurrent ? 'ok' : 'unknown'} icon={Check}>{t`Listening`}</Badge>
              ) : (
                <Badge tone="warn" icon={Hourglass}>{t`Not listening yet`}</Badge>
              )}
            </td>
            <td>
              <UnbindButton binding={binding} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
