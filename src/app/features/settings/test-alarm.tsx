import { useLingui } from '@lingui/react/macro';
import { Siren } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Alert } from '../../../domain/api/alerts';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { FormActions } from '../../kit/forms/form';
import { Timeline } from '../alarms/timeline';

/** Goes the way of a real alarm, and shows what became of each message. */
export function TestAlarm(): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const [alertId, setAlertId] = useState<string | null>(null);

  async function send(): Promise<void> {
    const path = '/notifications/test-alarm';
    const { alert } = await client.request<{ alert: Alert }>(path, { method: 'POST' });
    setAlertId(alert.id);
  }

  return (
    <>
      <FormActions>
        <Button variant="primary" icon={Siren} busy={action.busy} onClick={() => action.run(send)}>
          {t`Send a test alarm`}
        </Button>
      </FormActions>
      <ActionError action={action} title={t`Failed to send the test alarm`} />
      {alertId && <Timeline alertId={alertId} />}
    </>
  );
}
