import { useLingui } from '@lingui/react/macro';
import { Tag } from 'lucide-react';
import type { ReactElement } from 'react';
import type { OwnSensors } from '../../../domain/api/connecting';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';

/** For a sensor of another maker. It is shown only to those who may add one. */
export function OwnSerialButton({
  onMade,
}: {
  onMade: (serial: string) => void;
}): ReactElement | null {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  if (!store.resource<OwnSensors>('/own-sensors').value.data?.allowed) return null;

  async function generate(): Promise<void> {
    const request = store.client.request<{ device_serial: string }>;
    onMade((await request('/own-sensors/serial', { method: 'POST' })).device_serial);
  }

  return (
    <>
      <Button icon={Tag} busy={action.busy} onClick={() => action.run(generate)}>
        {t`Another maker's sensor? Generate a serial`}
      </Button>
      <ActionError action={action} title={t`Operation failed`} />
    </>
  );
}
