import { useLingui } from '@lingui/react/macro';
import { MonitorOff, MonitorUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { StateMessage } from '../ui/state-message';
import './setup-screen.css';

export interface SetupScreenProps {
  reason: 'no_token' | 'refused';
}

export function SetupScreen({ reason }: SetupScreenProps): ReactElement {
  const { t } = useLingui();
  const isRefused = reason === 'refused';
  return (
    <main>
      <StateMessage
        icon={isRefused ? MonitorOff : MonitorUp}
        tone={isRefused ? 'high' : 'accent'}
        title={isRefused ? t`This screen no longer shows your houses` : t`Set up this screen`}
      >
        {isRefused && <p>{t`Its token was refused. It may be mistyped, expired or revoked.`}</p>}
        <p>{t`Ask the farm's owner for a display token, then open this address with the token at its end:`}</p>
        <code className="setup-screen-address" dir="ltr">
          {location.origin}/kiosk#token=…
        </code>
      </StateMessage>
    </main>
  );
}
