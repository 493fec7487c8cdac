import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Check, Hourglass, type LucideIcon, Power, RotateCcw, TimerOff } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { DeviceConnection } from '../../../domain/api/connecting';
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
import { useMay } from '../../base/access';
import { errorText } from '../../base/error-text';
import { devicePath } from '../../base/paths';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { FormActions } from '../../kit/forms/form';

/** It follows the server's clock, since nothing announces that a command has expired. */
function useCommandState({ delivered_at, expires_at }: Command): Command['state'] {
  return commandState(delivered_at !== null, Date.parse(expires_at), useFarmStore().now.value);
}

export function CommandBadge({ command }: { command: Command }): ReactElement {
  const { t } = useLingui();
  switch (useCommandState(command)) {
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
  queued(device: string): MessageDescriptor;
  sent(device: string): MessageDescriptor;
}

export const COMMAND_LOOKS: Record<CommandType, CommandLook> = {
  restart: {
    icon: Power,
    label: msg`Restart`,
    busy: msg`Restarting...`,
    failed: msg`Failed to restart device`,
    queued: (device) => msg`A restart is waiting for ${device}`,
    sent: (device) => msg`Restart command sent successfully to ${device}`,
  },
  'reset-scd41': {
    icon: RotateCcw,
    label: msg`Reset CO2 sensor`,
    busy: msg`Resetting...`,
    failed: msg`Failed to reset CO2 sensor`,
    queued: (device) => msg`A CO2 sensor reset is waiting for ${device}`,
    sent: (device) => msg`CO2 sensor reset command sent successfully to ${device}`,
  },
};

interface ResultDialogProps {
  title: string;
  onClose: () => void;
  children?: ReactNode;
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

interface ProgressProps {
  device: LatestReading;
  queued: Command;
  onClose: () => void;
}

/** It says "sent" only once the device has taken the command. */
function Progress({ device, queued, onClose }: ProgressProps): ReactElement {
  const { t, i18n } = useLingui();
  const command =
    useCommands(device.id).data?.commands.find(({ id }) => id === queued.id) ?? queued;
  const name = isolateName(i18n, deviceName(i18n, device));
  const look = COMMAND_LOOKS[command.type];
  const titles = {
    queued: i18n._(look.queued(name)),
    delivered: i18n._(look.sent(name)),
    expired: t`${name} did not take the command`,
  };
  return (
    <ResultDialog title={titles[useCommandState(command)]} onClose={onClose}>
      <p>{t`The device takes a command with its next reading. One that is not taken within 10 minutes expires.`}</p>
      <p role="status">
        <CommandBadge command={command} />
      </p>
    </ResultDialog>
  );
}

interface CommandButtonProps {
  device: LatestReading;
  type: CommandType;
}

export function CommandButton({ device, type }: CommandButtonProps): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const hasConnections = useMay('connect-devices');
  const action = useAction();
  // A server that does not queue commands answers without one.
  const [answer, setAnswer] = useState<Partial<Queued> | 'cannot' | null>(null);
  const close = (): void => setAnswer(null);
  const look = COMMAND_LOOKS[type];

  async function send(): Promise<void> {
    const path = devicePath(device.id);
    const connection = hasConnections
      ? await store.client.request<DeviceConnection>(`${path}/connection`)
      : null;
    if (connection?.eui) return setAnswer('cannot');
    setAnswer({ ...(await store.client.request<Queued>(`${path}/${type}`, { method: 'POST' })) });
    void store.refresh();
  }

  const name = isolateName(i18n, deviceName(i18n, device));
  const taken = answer === 'cannot' ? null : answer;
  return (
    <>
      <Button icon={look.icon} busy={action.busy} onClick={() => action.run(send)}>
        {i18n._(action.busy ? look.busy : look.label)}
      </Button>
      {answer === 'cannot' && (
        <ResultDialog title={t`${name} takes no commands`} onClose={close}>
          <p>{t`It reports through a LoRaWAN network, which passes nothing back. Do this at the device.`}</p>
        </ResultDialog>
      )}
      {taken?.command && <Progress device={device} queued={taken.command} onClose={close} />}
      {taken && !taken.command && <ResultDialog title={i18n._(look.sent(name))} onClose={close} />}
      {action.error && (
        <ResultDialog title={i18n._(look.failed)} onClose={action.clearError}>
          <p>{errorText(i18n, action.error)}</p>
        </ResultDialog>
      )}
    </>
  );
}
