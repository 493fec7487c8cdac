import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Team } from '../../../domain/api/team';
import { ESCALATION_MINUTES } from '../../../domain/people/escalation';
import { answersAlarms } from '../../../domain/people/roles';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { NumberField } from '../../kit/fields/number-field';
import { readNumber } from '../../kit/fields/number-rule';
import { SettingsForm } from '../../kit/forms/settings-form';
import { EscalationOrder } from './escalation-order';

const MINUTES_RULE = { ...ESCALATION_MINUTES, whole: true };

export function EscalationTab({ team }: { team: Team }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  // Until they are edited, both follow the server.
  const [people = team.escalation.people, setPeople] = useState<string[]>();
  const [typed = String(team.escalation.minutes), setTyped] = useState<string>();
  const members = team.members.filter(({ role }) => answersAlarms(role));
  const listed = people.flatMap((id) => members.filter(({ user_id }) => user_id === id));
  const minutes = readNumber(typed, MINUTES_RULE);

  async function save(): Promise<boolean> {
    if (minutes === null) return false;
    const body = { people: listed.map(({ user_id }) => user_id), minutes };
    await store.client.request('/team/escalation', { method: 'PUT', body });
    void store.refresh();
    return true;
  }

  return (
    <Card
      className="team-escalation"
      title={t`Who is told first`}
      subtitle={t`An alarm goes to one person at a time, until someone acknowledges it. Whoever cannot be reached is skipped, and a critical alarm starts over at the end.`}
    >
      <SettingsForm onSave={save}>
        {listed.length === 0 && (
          <Notice>{t`With nobody on the list, everyone but viewers is told at once.`}</Notice>
        )}
        <EscalationOrder members={members} listed={listed} minutes={minutes} onChange={setPeople} />
        <NumberField
          label={t`Minutes between steps`}
          rule={MINUTES_RULE}
          value={typed}
          invalid={minutes === null}
          onChange={setTyped}
        />
      </SettingsForm>
    </Card>
  );
}
