import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { LimitsCopied } from '../../../../domain/api/settings';
import { useFarmStore } from '../../../../ui/farm-context';
import { deviceSettingsPath } from '../../../base/paths';
import { ActionError } from '../../../kit/actions/failure-notice';
import { useAction } from '../../../kit/actions/use-action';
import { useAnnounce } from '../../../kit/actions/use-announce';
import { Dialog } from '../../../kit/dialogs/dialog';
import { HousePicker } from '../../../kit/fields/house-picker';
import { Form } from '../../../kit/forms/form';
import { SaveActions } from '../../../kit/forms/save-actions';

export interface CopyDialogProps {
  /** The `device_id` of the house to copy from. */
  deviceId: string;
  /** Saves what is on the screen, since that is what the user means to copy. */
  onSave: () => Promise<void>;
  onClose: () => void;
}

export function CopyDialog({ deviceId, onSave, onClose }: CopyDialogProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  const [chosen, setChosen] = useState<string[] | null>([]);

  async function copy(): Promise<void> {
    const all = store.summary.peek().data?.latest_readings.map(({ device_id }) => device_id);
    const request = { method: 'POST', body: { devices: chosen ?? all } } as const;
    await onSave();
    const path = `${deviceSettingsPath(deviceId)}/copy`;
    const { copied } = await store.client.request<LimitsCopied>(path, request);
    announce(
      t({
        message: plural(copied, {
          one: 'Limits copied to # house',
          other: 'Limits copied to # houses',
        }),
      }),
    );
    onClose();
  }

  return (
    <Dialog title={t`Copy to other houses`} onClose={onClose}>
      <Form onSubmit={() => action.run(copy)}>
        <p>{t`This saves the limits and the alarm delay shown here, and gives them to the houses that you choose. A house with a flock follows the flock's limits until it ends.`}</p>
        <HousePicker value={chosen} except={deviceId} onChange={setChosen} />
        <ActionError action={action} title={t`Error saving settings`} />
        <SaveActions
          label={t`Save and copy`}
          disabled={chosen?.length === 0}
          busy={action.busy}
          onCancel={onClose}
        />
      </Form>
    </Dialog>
  );
}
