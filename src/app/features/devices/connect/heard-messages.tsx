import { useLingui } from '@lingui/react/macro';
import { Eye, EyeOff, RadioTower } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { HeardMessage } from '../../../../domain/api/connecting';
import { Button } from '../../../../ui/button';
import { useFarmStore } from '../../../../ui/farm-context';
import { StateMessage } from '../../../../ui/state-message';
import { devicePath } from '../../../base/paths';
import { Loaded } from '../../../kit/page/loaded';
import { MessageItem } from './message-item';
import './connect.css';

function MessageList({ deviceId }: { deviceId: string }): ReactElement {
  const { t } = useLingui();
  const path = `${devicePath(deviceId)}/messages`;
  const resource = useFarmStore().resource<{ messages: HeardMessage[] }>(path).value;
  return (
    <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
      {({ messages }) =>
        messages.length === 0 ? (
          <StateMessage icon={RadioTower} title={t`Waiting for a message`}>
            {t`It appears here as it arrives. One with a wrong key or address never does.`}
          </StateMessage>
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          <ol className="heard" aria-label={t`Last messages`} tabIndex={0}>
            {messages.map((message) => (
              <MessageItem key={message.id} message={message} />
            ))}
          </ol>
        )
      }
    </Loaded>
  );
}

export interface HeardMessagesProps {
  deviceId: string;
  startsWatching: boolean;
}

/** Watching makes the server keep every message, so a working device's page does not start it. */
export function HeardMessages({ deviceId, startsWatching }: HeardMessagesProps): ReactElement {
  const { t } = useLingui();
  const [isWatching, setWatching] = useState(startsWatching);
  return (
    <div className="connect-messages">
      <div className="connect-messages-head">
        <h3>{t`Last messages`}</h3>
        <Button icon={isWatching ? EyeOff : Eye} onClick={() => setWatching(!isWatching)}>
          {isWatching ? t`Stop watching` : t`Watch messages`}
        </Button>
      </div>
      {isWatching ? (
        <MessageList deviceId={deviceId} />
      ) : (
        <p className="field-note">
          {t`See each message arrive, with what was understood and why anything was refused. Refusals are kept even while nobody watches.`}
        </p>
      )}
    </div>
  );
}
