import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { BellOff, BellRing } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Reach } from '../../../domain/api/notifications';
import { Badge } from '../../../ui/badge';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Loaded } from '../../kit/page/loaded';
import { reasonText } from '../alarms/timeline-text';
import { PushSwitch } from '../notifications/push-switch';
import { Target } from './target-list';
import { TestAlarm } from './test-alarm';

function Person({ person }: { person: Reach['people'][number] }): ReactElement {
  const { t, i18n } = useLingui();
  const count = person.browsers;
  const ways = [
    count > 0 &&
      t({ message: plural(count, { one: 'Push to # device', other: 'Push to # devices' }) }),
    person.email && t`Email`,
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
        {({ nobody_reachable: isNobody, people }) => (
          <>
            {isNobody && (
              <Notice tone="warn" role="note" icon={BellOff} title={t`Nobody can be reached.`}>
                {t`Turn on push below, on the phone that you keep by you, or add a webhook.`}
              </Notice>
            )}
            <ul className="target-list">
              {people.map((person) => (
                <Person key={person.user_id} person={person} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
      <PushSwitch />
      <TestAlarm />
    </div>
  );
}
