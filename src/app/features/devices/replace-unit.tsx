import { useLingui } from '@lingui/react/macro';
import { Replace } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { LatestReading } from '../../../domain/api/summary';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { devicePath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { Form, FormActions } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { KeyMaker } from './connect/key-maker';
import { SerialField, useSerialCheck } from './serial-field';

interface ReplaceProps {
  device: LatestReading;
}

function ReplaceDialog({ device, onClose }: ReplaceProps & { onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const [serial, setSerial] = useState('');
  const [isDone, setDone] = useState(false);
  const device_serial = serial.trim();
  const check = useSerialCheck(device_serial);
  const path = devicePath(device.id);

  async function replace(): Promise<void> {
    if (!(await check.confirm())) return;
    await store.client.request(`${path}/replace`, { method: 'POST', body: { device_serial } });
    setDone(true);
    void store.refresh();
  }

  if (isDone) {
    return (
      <Dialog title={t`Unit replaced`} onClose={onClose}>
        <p>{t`Give the new unit a key, unless it came with one. The Connect panel on the device's page has the rest of its settings.`}</p>
        <KeyMaker path={`${path}/key`} label={t`Device key`} replaces={false} />
        <FormActions>
          <Link
            href={devicePath(device.device_id)}
            className="button button-secondary"
            onClick={onClose}
          >{t`Device page`}</Link>
        </FormActions>
      </Dialog>
    );
  }
  return (
    <Dialog title={t`Replace unit`} onClose={onClose}>
      <Form onSubmit={() => action.run(replace)}>
        <p>{t`Another unit takes this one's place. The history, limits and flock stay, and so do the sensors' names.`}</p>
        <SerialField
          label={t`Serial of the new unit`}
          value={serial}
          verdict={check.verdict}
          onChange={setSerial}
        />
        <Notice tone="warn" role="note">
          {t`The old unit's keys stop working at once, and its offsets are cleared.`}
        </Notice>
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions
          label={t`Replace unit`}
          busy={action.busy}
          disabled={device_serial === ''}
          onCancel={onClose}
        />
      </Form>
    </Dialog>
  );
}

export function ReplaceButton({ device }: ReplaceProps): ReactElement {
  const { t } = useLingui();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Replace} onClick={() => setOpen(true)}>{t`Replace unit`}</Button>
      {isOpen && <ReplaceDialog device={device} onClose={() => setOpen(false)} />}
    </>
  );
}
