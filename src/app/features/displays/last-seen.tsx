import { useLingui } from '@lingui/react/macro';
import { Hourglass, MonitorCheck, MonitorOff } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import type { Display } from '../../../domain/api/displays';
import { MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import { Age } from '../../../ui/age';
import { Badge } from '../../../ui/badge';
import { useFarmStore } from '../../../ui/farm-context';
import { ServerAwayBadge } from '../../../ui/status-badges';

/** A visit is noted once a minute, a long poll may take half of one, and this list is as old. */
const SEEN_WITHIN_MS = 3 * MINUTE_MS;

const FIRST_VISIT_POLL_MS = 3 * SECOND_MS;

interface LastSeenProps {
  display: Display;
}

export function isConnected(
  { last_used_at: seenAt, expires_at: expiresAt }: Display,
  now: number,
): boolean {
  const hasExpired = expiresAt !== null && Date.parse(expiresAt) <= now;
  return !hasExpired && seenAt !== null && now - Date.parse(seenAt) <= SEEN_WITHIN_MS;
}

function PresenceBadge({ display }: LastSeenProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const now = store.now.value;
  const { last_used_at: seenAt, expires_at: expiresAt } = display;
  if (store.link.value !== 'live') return <ServerAwayBadge />;
  if (expiresAt && Date.parse(expiresAt) <= now) {
    return <Badge tone="warn" icon={MonitorOff}>{t`Expired`}</Badge>;
  }
  if (!seenAt) return <Badge icon={Hourglass}>{t`Not opened yet`}</Badge>;
  if (!isConnected(display, now)) {
    return <Badge tone="warn" icon={MonitorOff}>{t`Disconnected`}</Badge>;
  }
  return <Badge tone="ok" variant="quiet" icon={MonitorCheck}>{t`Connected`}</Badge>;
}

/** A TV that was just paired comes within seconds, and whoever paired it is waiting to see that. */
function useFirstVisit(display: Display): void {
  const store = useFarmStore();
  const isNew = store.now.value - Date.parse(display.created_at) < MINUTE_MS;
  const isAwaited = isNew && !display.last_used_at;
  useEffect(() => {
    if (!isAwaited) return;
    const poll = setInterval(() => void store.refresh(), FIRST_VISIT_POLL_MS);
    return () => clearInterval(poll);
  }, [isAwaited, store]);
}

export function LastSeen({ display }: LastSeenProps): ReactElement {
  const { t } = useLingui();
  useFirstVisit(display);
  return (
    <span className="display-seen">
      <PresenceBadge display={display} />
      {display.last_used_at && (
        <span>
          {t`Last seen:`} <Age since={display.last_used_at} />
        </span>
      )}
    </span>
  );
}
