import { useLingui } from '@lingui/react/macro';
import { Check, Pencil, Trash2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { RemoveButton } from '../../kit/dialogs/remove-button';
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
  const [isEditing, setEditing] = useState(false);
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
            <RemoveButton
              icon={Trash2}
              title={name}
              label={t`Remove`}
              confirmLabel={t`Remove`}
              path={`${CHANNELS_PATH}/${service}`}
            >
              <p>{warning}</p>
            </RemoveButton>
          )}
        </Target>
      </ul>
      {isEditing && form(() => setEditing(false))}
    </>
  );
}
