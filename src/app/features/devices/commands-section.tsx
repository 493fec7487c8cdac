import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Command } from '../../../domain/api/devices';
import { Card } from '../../../ui/card';
import { useFormats } from '../../../ui/farm-context';
import { Loaded } from '../../kit/page/loaded';
import { CommandBadge } from './command-badge';
import { COMMAND_LOOKS } from './command-button';
import { useCommands } from './use-commands';
import './commands-section.css';

function CommandList({ commands }: { commands: readonly Command[] }): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  if (commands.length === 0) return <p className="commands-none">{t`No commands sent yet.`}</p>;
  return (
    <ul className="commands">
      {commands.map((command) => (
        <li key={command.id}>
          <div>
            {i18n._(COMMAND_LOOKS[command.type].label)}
            <time dateTime={command.queued_at}>
              {formats.dateTime(Date.parse(command.queued_at))}
            </time>
          </div>
          <CommandBadge command={command} />
        </li>
      ))}
    </ul>
  );
}

export function CommandsSection({ deviceId }: { deviceId: string }): ReactElement {
  const { t } = useLingui();
  const resource = useCommands(deviceId);
  const title = t`Commands`;
  return (
    <Card
      aria-label={title}
      title={title}
      subtitle={t`The device takes a command with its next reading. One that is not taken within 10 minutes expires.`}
    >
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {({ commands }) => <CommandList commands={commands} />}
      </Loaded>
    </Card>
  );
}
