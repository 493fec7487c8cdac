import { useLingui } from '@lingui/react/macro';
import { createContext, type ReactElement, type ReactNode, useContext, useState } from 'react';
import type { Alert } from '../../../domain/api/alerts';
import { alarmMessage } from '../../../i18n/alarm-text';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';

interface AcknowledgeDialogProps {
  alarms: readonly Alert[];
  onClose: () => void;
}

/** Not lazy: it must open on a poor line, and after a release has replaced the app's files. */
function AcknowledgeDialog({ alarms, onClose }: AcknowledgeDialogProps): ReactElement {
  const { t, i18n } = useLingui();
  const { client, summary } = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  const [chosen, setChosen] = useState(alarms);
  const textOf = (alarm: Alert): string => alarmMessage(i18n, alarm, summary.value.updatedAt);

  async function submit(fields: FormData): Promise<void> {
    const body = { note: String(fields.get('note')).trim() || undefined };
    const send = ({ id }: Alert): Promise<unknown> =>
      client.request(`/sensor-alerts/${id}/acknowledge`, { method: 'POST', body });
    if (!(await action.run(() => Promise.all(chosen.map(send))))) return;
    announce(t`Acknowledged. The others can see that you are on it.`);
    onClose();
  }

  return (
    <Dialog title={t`Acknowledge`} onClose={onClose}>
      <Form onSubmit={submit}>
        {alarms.map((alarm) =>
          alarms.length === 1 ? (
            <p key={alarm.id}>{textOf(alarm)}</p>
          ) : (
            <Checkbox
              key={alarm.id}
              label={textOf(alarm)}
              checked={chosen.includes(alarm)}
              onChange={(on) =>
                setChosen(on ? [...chosen, alarm] : chosen.filter((each) => each !== alarm))
              }
            />
          ),
        )}
        <TextField
          label={t`Note (optional)`}
          name="note"
          dir="auto"
          maxLength={500}
          autoComplete="off"
          hint={t`Reminders stop for everyone. The alarm sounds again if it gets worse, or is still open in 45 minutes.`}
        />
        <ActionError action={action} title={t`Failed to acknowledge`} />
        <SaveActions
          label={t`Acknowledge`}
          disabled={chosen.length === 0}
          busy={action.busy}
          onCancel={onClose}
        />
      </Form>
    </Dialog>
  );
}

interface Acknowledging {
  /** Asks about these alarms, and not about one that is raised while the note is being typed. */
  start(alarms: readonly Alert[]): void;
  /** Mount it where it outlives the button, which goes when someone else answers first. */
  dialog: ReactNode;
}

export function useAcknowledging(): Acknowledging {
  const [alarms, setAlarms] = useState<readonly Alert[] | null>(null);
  return {
    start: setAlarms,
    dialog: alarms && <AcknowledgeDialog alarms={alarms} onClose={() => setAlarms(null)} />,
  };
}

const StartContext = createContext<Acknowledging['start']>(() => {});

/** Holds the dialog above the screens, since an alarm's row goes when the alarm ends. */
export function AcknowledgingHost({ children }: { children: ReactNode }): ReactElement {
  const { start, dialog } = useAcknowledging();
  return (
    <StartContext value={start}>
      {children}
      {dialog}
    </StartContext>
  );
}

export function useStartAcknowledging(): Acknowledging['start'] {
  return useContext(StartContext);
}
