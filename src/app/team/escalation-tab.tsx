import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Team } from '../../domain/api/team';
import { ESCALATION_MINUTES } from '../../domain/team/escalation';
import { answersAlarms } from '../../domain/team/roles';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { useFarmStore } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';
import { ActionError, Form, FormActions } from '../forms/form';
import { NumberField, readNumber } from '../forms/number-field';
import { useAction } from '../forms/use-action';
import { useAnnounce } from '../forms/use-announce';
import { EscalationOrder } from './escalation-order';

const MINUTES_RULE = { ...ESCALATION_MINUTES, whole: true };

export function EscalationTab({ team }: { team: Team }): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  // Until they are edited, both follow the server.
  const [people = team.escalation.people, setPeople] = useState<string[]>();
  const [typed = String(team.escalation.minutes), setTyped] = useState<string>();
  const members = team.members.filter(({ role }) => answersAlarms(role));
  const listed = people.flatMap((id) => members.filter(({ user_id }) => user_id === id));
  const minutes = readNumber(typed, MINUTES_RULE);

  async function save(): Promise<void> {
    if (minutes === null) return;
    const body = { people: listed.map(({ user_id }) => user_id), minutes };
    await client.request('/team/escalation', { method: 'PUT', body });
    announce(t`Settings saved!`);
  }

  return (
    <Card
      className="team-escalation"
      title={t`Who is told first`}
      subtitle={t`An alarm goes to one person at a time, until someone acknowledges it. Whoever cannot be reached is skipped, and a critical alarm starts over at the end.`}
    >
      <Form onSubmit={() => action.run(save)}>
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
        <ActionError action={action} title={t`Error saving settings`} />
        <FormActions>
          <Button type="submit" variant="primary" busy={action.busy}>
            {action.busy ? t`Saving...` : t`Save`}
          </Button>
        </FormActions>
      </Form>
    </Card>
  );
}
