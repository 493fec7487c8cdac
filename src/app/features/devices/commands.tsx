import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Check, Hourglass, type LucideIcon, Power, RotateCcw, TimerOff } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { Command, Queued } from '../../../domain/api/devices';
import type { CommandType } from '../../../domain/api/ingest';
import type { LatestReading } from '../../../domain/api/summary';
import { commandState } from '../../../domain/devices/devices';
import { deviceName } from '../../../i18n/device-name';
import { isolateName } from '../../../i18n/isolate';
import type { Resource } from '../../../store/resource';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { errorText } from '../../base/error-text';
import { devicePath } from '../../base/paths';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { FormActions } from '../../kit/forms/form';

/** It follows the server's clock, since nothing announces that a command has expired. */
export function CommandBadge({ command }: { command: Command }): ReactElement {
  const { t } = useLingui();
  const now = useFarmStore().now.value;
  switch (commandState(command.delivered_at !== null, Date.parse(command.expires_at), now)) {
    case 'queued':
      return <Badge tone="accent" icon={Hourglass}>{t`Queued`}</Badge>;
    case 'delivered':
      return <Badge tone="ok" icon={Check}>{t`Delivered`}</Badge>;
    case 'expired':
      return <Badge tone="warn" icon={TimerOff}>{t`Expired`}</Badge>;
  }
}

/** A device's recent commands, newest first. */
export function useCommands(id: string): Resource<{ commands: Command[] }> {
  return useFarmStore().resource<{ commands: Command[] }>(`${devicePath(id)}/commands`).value;
}

interface CommandLook {
  icon: LucideIcon;
  label: MessageDescriptor;
  busy: MessageDescriptor;
  failed: MessageDescriptor;
  sent(device: string): MessageDescriptor;
}

export const COMMAND_LOOKS: Record<CommandType, CommandLook> = {
  restart: {
    icon: Power,
    label: msg`Restart`,
    busy: msg`Restarting...`,
    failed: msg`Failed to restart device`,
    sent: (device) => msg`Restart command sent successfully to ${device}`,
  },
  'reset-scd41': {
    icon: RotateCcw,
    label: msg`Reset CO2 sensor`,
    busy: msg`Resetting...`,
    failed: msg`Failed to reset CO2 sensor`,
    sent: (device) => msg`CO2 sensor reset command sent successfully to ${device}`,
  },
};

interface ResultDialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

function ResultDialog({ title, onClose, children }: ResultDialogProps): ReactElement {
  const { t } = useLingui();
  return (
    <Dialog title={title} role="alertdialog" onClose={onClose}>
      {children}
      <FormActions>
        <Button variant="primary" onClick={onClose}>{t`OK`}</Button>
      </FormActions>
    </Dialog>
  );
}

function Progress({ deviceId, queued }: { deviceId: string; queued: Command }): ReactElement {
  const { t } = useLingui();
  const known = useCommands(deviceId).data?.commands.find(({ id }) => id === queued.id);
  return (
    <>
      <p>{t`The device takes a command with its next reading. One that is not taken within 10 minutes expires.`}</p>
      <p role="status">
        <CommandBadge command={known ?? queued} />
      </p>
    </>
  );
}

interface CommandButtonProps {
  device: LatestReading;
  type: CommandType;
}

export function CommandButton({ device, type }: CommandButtonProps): ReactElement {
  const { i18n } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  // A server that does not queue commands answers without one.
  const [answer, setAnswer] = useState<Partial<Queued> | null>(null);
  const look = COMMAND_LOOKS[type];

  async function send(): Promise<void> {
    const path = `${devicePath(device.id)}/${type}`;
    setAnswer({ ...(await store.client.request<Queued>(path, { method: 'POST' })) });
    void store.refresh();
  }

  const sent = i18n._(look.sent(isolateName(i18n, deviceName(i18n, device))));
  return (
    <>
      <Button icon={look.icon} busy={action.busy} onClick={() => action.run(send)}>
        {i18n._(action.busy ? look.busy : look.label)}
      </Button>
      {answer && (
        <ResultDialog title={sent} onClose={() => setAnswer(null)}>
          {answer.command && <Progress deviceId={device.id} queued={answer.command} />}
        </ResultDialog>
      )}
      {action.error && (
        <ResultDialog title={i18n._(look.failed)} onClose={action.clearError}>
          <p>{errorText(i18n, action.error)}</p>
        </ResultDialog>
      )}
    </>
  );
}
