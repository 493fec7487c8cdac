import { useLingui } from '@lingui/react/macro';
import { Check, Pencil, Trash2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { ConfirmDialog } from '../../kit/dialogs/dialog';
import { Target } from '../../kit/page/target-list';

export const CHANNELS_PATH = '/admin/channels';

interface ServiceRowProps {
  service: 'telegram' | 'twilio' | 'heartbeat';
  name: string;
  note: string;
  isFailing: boolean;
  /** What removing it costs. Without this it cannot be removed. */
  warning?: string;
  /** Its form, which calls `onDone` when it has saved. */
  form: (onDone: () => void) => ReactNode;
}

/** A service that is set up. */
export function ServiceRow(props: ServiceRowProps): ReactElement {
  const { service, name, note, isFailing, warning, form } = props;
  const { t } = useLingui();
  const { client, refresh } = useFarmStore();
  const [isEditing, setEditing] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const remove = () => client.request(`${CHANNELS_PATH}/${service}`, { method: 'DELETE' });
  return (
    <>
      <ul className="target-list">
        <Target name={name} note={note}>
          {isFailing ? (
            <Badge tone="high">{t`Failing`}</Badge>
          ) : (
            <Badge tone="ok" icon={Check}>{t`Set up`}</Badge>
          )}
          <Button
            variant="quiet"
            icon={Pencil}
            aria-label={t`Edit`}
            aria-expanded={isEditing}
            onClick={() => setEditing(!isEditing)}
          />
          {warning && (
            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={t`Remove`}
              onClick={() => setAsking(true)}
            />
          )}
        </Target>
      </ul>
      {isEditing && form(() => setEditing(false))}
      {isAsking && (
        <ConfirmDialog
          title={name}
          confirmLabel={t`Remove`}
          failureTitle={t`Operation failed`}
          onConfirm={() => remove().then(refresh)}
          onClose={() => setAsking(false)}
        >
          <p>{warning}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
