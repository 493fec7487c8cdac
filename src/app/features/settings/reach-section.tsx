import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { BellOff, BellRing, Siren } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Alert } from '../../../domain/api/alerts';
import type { Reach } from '../../../domain/api/notifications';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { TOLD_PATH } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { FormActions } from '../../kit/forms/form';
import { Loaded } from '../../kit/page/loaded';
import { Target } from '../../kit/page/target-list';
import { Timeline } from '../alarms/timeline';
import { CHANNEL_WORDS, reasonText } from '../alarms/timeline-text';

/** Goes the way of a real alarm, and shows what became of each message. */
function TestAlarm(): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const [alertId, setAlertId] = useState<string | null>(null);

  async function send(): Promise<void> {
    const path = '/notifications/test-alarm';
    const { alert } = await client.request<{ alert: Alert }>(path, { method: 'POST' });
    setAlertId(alert.id);
  }

  return (
    <>
      <FormActions>
        <Link href={TOLD_PATH} className="button button-secondary">{t`How I am told`}</Link>
        <Button variant="primary" icon={Siren} busy={action.busy} onClick={() => action.run(send)}>
          {t`Send a test alarm`}
        </Button>
      </FormActions>
      <ActionError action={action} title={t`Failed to send the test alarm`} />
      {alertId && <Timeline alertId={alertId} />}
    </>
  );
}

function Person({ person }: { person: Reach['people'][number] }): ReactElement {
  const { t, i18n } = useLingui();
  const count = person.browsers;
  const ways = [
    count > 0 &&
      t({ message: plural(count, { one: 'Push to # device', other: 'Push to # devices' }) }),
    person.email && t`Email`,
    ...[...new Set(person.contacts)].map((channel) => i18n._(CHANNEL_WORDS[channel])),
    reasonText(i18n, person.problem),
  ];
  const note = person.switched_off
    ? reasonText(i18n, 'switched_off')
    : ways.filter(Boolean).join(' · ') || reasonText(i18n, 'unreachable');
  if (person.off_list) {
    return (
      <Target
        name={person.name || person.username}
        note={t`Told only if nobody on the escalation list can be reached.`}
      >
        <Badge tone="unknown" icon={BellOff}>{t`Not on the list`}</Badge>
      </Target>
    );
  }
  return (
    <Target name={person.name || person.username} note={note}>
      {person.reachable ? (
        <Badge tone="ok" icon={BellRing}>{t`Reachable`}</Badge>
      ) : (
        <Badge tone="warn" icon={BellOff}>{t`Unreachable`}</Badge>
      )}
    </Target>
  );
}

export function ReachSection(): ReactElement {
  const { t } = useLingui();
  const reach = useFarmStore().resource<Reach>('/notifications/reach').value;
  return (
    <div className="form">
      <Loaded resource={reach} failureTitle={t`Unable to Load Data`}>
        {({ people }) => (
          <ul className="target-list">
            {people.map((person) => (
              <Person key={person.user_id} person={person} />
            ))}
          </ul>
        )}
      </Loaded>
      <TestAlarm />
    </div>
  );
}
