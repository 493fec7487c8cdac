import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { isTopicFilter } from '../../../../domain/devices/senders';
import { isolateNumber } from '../../../../i18n/isolate';
import { Checkbox } from '../../../../ui/checkbox';
import { useFarmStore } from '../../../../ui/farm-context';
import { TextField } from '../../../../ui/text-field';
import { ActionError } from '../../../kit/actions/failure-notice';
import { useAction } from '../../../kit/actions/use-action';
import { Dialog } from '../../../kit/dialogs/dialog';
import { Form } from '../../../kit/forms/form';
import { SaveActions } from '../../../kit/forms/save-actions';

const CODE_FIELD = { dir: 'ltr', autoComplete: 'off', spellCheck: false, maxLength: 200 };

export function BindingDialog({ onClose }: { onClose: () => void }): ReactElement {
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
