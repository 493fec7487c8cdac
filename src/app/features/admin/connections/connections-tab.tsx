import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { MqttOverview, OwnSensors } from '../../../../domain/api/connecting';
import { Badge } from '../../../../ui/badge';
import { Card } from '../../../../ui/card';
import { Checkbox } from '../../../../ui/checkbox';
import { useFarmStore } from '../../../../ui/farm-context';
import { ActionError } from '../../../kit/actions/failure-notice';
import { useAction } from '../../../kit/actions/use-action';
import { Loaded } from '../../../kit/page/loaded';
import { OutsideBroker } from './outside-broker';

function OwnSensorsCard(): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const resource = store.resource<OwnSensors>('/own-sensors').value;

  async function save(for_everyone: boolean): Promise<void> {
    await store.client.request('/admin/own-sensors', { method: 'PUT', body: { for_everyone } });
    await store.refresh();
  }

  return (
    <Card title={t`Other makers' sensors`}>
      <Loaded resource={resource} failureTitle={t`Failed to fetch admin data`}>
        {({ for_everyone }) => (
          <Checkbox
            label={t`Let everyone add a sensor that is not in the catalogue`}
            hint={t`It gets a generated serial. Administrators always may.`}
            checked={for_everyone}
            onChange={(isOn) => action.run(() => save(isOn))}
          />
        )}
      </Loaded>
      <ActionError action={action} title={t`Error saving settings`} />
    </Card>
  );
}

function BuiltInBroker({ port }: { port: number | null }): ReactElement {
  const { t } = useLingui();
  const isOn = port !== null;
  return (
    <Card
      title={t`Built-in MQTT broker`}
      subtitle={
        isOn
          ? t`A device signs in with its key, and needs nothing from you.`
          : t`Start the server with FARM_MQTT_PORT to turn it on.`
      }
      aside={isOn ? <Badge tone="ok">{t`Port ${port}`}</Badge> : <Badge>{t`Not set up`}</Badge>}
    />
  );
}

export function ConnectionsTab(): ReactElement {
  const { t } = useLingui();
  const resource = useFarmStore().resource<MqttOverview>('/admin/mqtt').value;
  return (
    <div className="form">
      <Loaded resource={resource} failureTitle={t`Failed to fetch admin data`}>
        {(overview) => (
          <>
            <BuiltInBroker port={overview.port} />
            <OutsideBroker overview={overview} isCurrent={!resource.error} />
          </>
        )}
      </Loaded>
      <OwnSensorsCard />
    </div>
  );
}
