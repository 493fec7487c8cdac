import { useLingui } from '@lingui/react/macro';
import { Check, Hourglass, TimerOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Command } from '../../../domain/api/devices';
import { commandState } from '../../../domain/devices/devices';
import { Badge } from '../../../ui/badge';
import { useFarmStore } from '../../../ui/farm-context';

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
