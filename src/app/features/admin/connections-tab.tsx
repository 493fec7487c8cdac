import { useLingui } from '@lingui/react/macro';
import { Check, Hourglass, Plus, Trash2, Unplug, Wifi, WifiOff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Binding, MqttOverview, OwnSensors } from '../../../domain/api/connecting';
import { isTopicFilter } from '../../../domain/devices/senders';
import { isolateNumber } from '../../../i18n/isolate';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { StateMessage } from '../../../ui/state-message';
import { Table } from '../../../ui/table';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { RemoveButton } from '../../kit/dialogs/remove-button';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { Loaded } from '../../kit/page/loaded';

function UnbindButton({ binding }: { binding: Binding }): ReactElement {
  const { t, i18n } = useLingui();
  const topic = isolateNumber(i18n, binding.topic);
  return (
    <RemoveButton
      icon={Trash2}
      title={t`Unbind ${topic}`}
      confirmLabel={t`Unbind`}
      path={`/admin/mqtt/bindings/${binding.id}`}
    >
      <p>{t`Its device gets no more readings from this topic.`}</p>
    </RemoveButton>
  );
}

interface BindingTableProps {
  bindings: readonly Binding[];
  isCurrent: boolean;
}

function BindingTable({ bindings, isCurrent }: BindingTableProps): ReactElement {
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

const CODE_FIELD = { dir: 'ltr', autoComplete: 'off', spellCheck: false, maxLength: 200 };

function BindingDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const [hasTime, setHasTime] = useState(false);
  const [isTopicBad, setTopicBad] = useState(false);
  const examples = isolateNumber(i18n, 'tele/barn/SENSOR, barn/sensor/+/state');
  const example = isolateNumber(i18n, 'barn/commands');

  async function save(fields: FormData): Promise<void> {
    const text = (name: string): string => String(fields.get(name)).trim();
    const topic = text('topic');
    setTopicBad(!isTopicFilter(topic));
    if (!isTopicFilter(topic)) return;
    const body = {
      topic,
      device_serial: text('device_serial'),
      has_time: hasTime,
      command_topic: text('command_topic') || null,
    };
    await store.client.request('/admin/mqtt/bindings', { method: 'POST', body });
    await store.refresh();
    onClose();
  }

  return (
    <Dialog title={t`Bind a topic`} onClose={onClose}>
      <Form onSubmit={(fields) => action.run(() => save(fields))}>
        <TextField
          name="topic"
          label={t`Topic`}
          hint={t`Such as ${examples}`}
          error={
            isTopicBad && t`A + stands for one whole level of a topic, and a # only for the last.`
          }
          required
          {...CODE_FIELD}
        />
        <TextField name="device_serial" label={t`Device Serial`} required {...CODE_FIELD} />
        <Checkbox
          label={t`Each message carries its own time`}
          hint={t`The broker then keeps them while the server is away. Leave it off for Tasmota and ESPHome.`}
          checked={hasTime}
          onChange={setHasTime}
        />
        <TextField
          name="command_topic"
          label={t`Topic for commands (optional)`}
          hint={t`Such as ${example}. Tasmota's is found by itself.`}
          {...CODE_FIELD}
        />
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions busy={action.busy} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

interface OutsideBrokerProps {
  overview: MqttOverview;
  /** False while what is shown may be old. */
  isCurrent: boolean;
}

function OutsideBroker({ overview, isCurrent }: OutsideBrokerProps): ReactElement {
  const { t } = useLingui();
  const [isAdding, setAdding] = useState(false);
  const { outside, bindings } = overview;
  const state = outside?.connected ? (
    <Badge tone={isCurrent ? 'ok' : 'unknown'} icon={Wifi}>{t`Connected`}</Badge>
  ) : (
    <Badge tone="high" icon={WifiOff}>{t`Disconnected`}</Badge>
  );
  const controls = (
    <>
      {state}
      <Button
        variant="primary"
        icon={Plus}
        onClick={() => setAdding(true)}
      >{t`Bind a topic`}</Button>
    </>
  );

  return (
    <Card
      title={t`Outside MQTT broker`}
      subtitle={
        outside ? (
          <bdi dir="ltr">{outside.address}</bdi>
        ) : (
          t`Start the server with FARM_MQTT_URL to take readings from a broker that you already run.`
        )
      }
      aside={outside ? controls : <Badge>{t`Not set up`}</Badge>}
    >
      {outside?.failure && (
        <Notice tone="warn" title={t`Last failure:`}>
          <bdi>{outside.failure}</bdi>
        </Notice>
      )}
      {bindings.length > 0 && <BindingTable bindings={bindings} isCurrent={isCurrent} />}
      {outside && bindings.length === 0 && (
        <StateMessage icon={Unplug} title={t`No topics are bound yet`}>
          {t`Messages on a bound topic become one device's readings.`}
        </StateMessage>
      )}
      {isAdding && <BindingDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}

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
