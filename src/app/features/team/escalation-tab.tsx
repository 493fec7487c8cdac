import { useLingui } from '@lingui/react/macro';
import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Member, Team } from '../../../domain/api/team';
import { ESCALATION_MINUTES } from '../../../domain/people/escalation';
import { answersAlarms } from '../../../domain/people/roles';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { MoveButtons } from '../../kit/fields/move-buttons';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { SettingsForm } from '../../kit/forms/settings-form';
import { useEdits } from '../../kit/forms/use-edits';
import { StandingBadge } from './standing-badge';

interface EscalationOrderProps {
  /** All who could be on the list. */
  members: readonly Member[];
  listed: readonly Member[];
  /** Null while the field holds no number. */
  minutes: number | null;
  onChange: (people: string[]) => void;
}

function EscalationOrder({
  members,
  listed,
  minutes,
  onChange,
}: EscalationOrderProps): ReactElement {
  const { t, i18n } = useLingui();
  const ids = listed.map(({ user_id }) => user_id);

  return (
    <>
      <ol className="team-list">
        {listed.map((member, place) => {
          const id = member.user_id;
          const name = isolateName(i18n, member.name);
          const wait = place * (minutes ?? 0);
          return (
            <li key={id} className="team-row">
              <div className="team-who">
                <strong>
                  {place + 1}. {name}
                </strong>
                <span className="team-details">
                  {place === 0 ? t`At once` : minutes !== null && t`After ${wait} min`}
                </span>
              </div>
              <div className="team-badges">
                <StandingBadge member={member} />
              </div>
              <div className="team-actions">
                <MoveButtons list={ids} item={id} name={name} onChange={onChange} />
                <Button
                  variant="quiet"
                  icon={X}
                  aria-label={t`Remove ${name}`}
                  onClick={() => onChange(ids.filter((other) => other !== id))}
                />
              </div>
            </li>
          );
        })}
      </ol>
      <div className="team-badges">
        {members
          .filter(({ user_id }) => !ids.includes(user_id))
          .map((member) => {
            const name = isolateName(i18n, member.name);
            return (
              <Button
                key={member.user_id}
                icon={Plus}
                onClick={() => onChange([...ids, member.user_id])}
              >
                {t`Add ${name}`}
              </Button>
            );
          })}
      </div>
    </>
  );
}

const MINUTES_RULE = { ...ESCALATION_MINUTES, whole: true };

export function EscalationTab({ team }: { team: Team }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const { values, isEdited, edit, settle } = useEdits({
    people: team.escalation.people,
    typed: String(team.escalation.minutes),
  });
  const { people, typed } = values;
  const members = [...team.members, ...team.organisations.flatMap((each) => each.people)]
    .filter(({ role }) => answersAlarms(role))
    .filter(
      (member, place, all) => all.findIndex((one) => one.user_id === member.user_id) === place,
    );
  const listed = people.flatMap((id) => members.filter(({ user_id }) => user_id === id));
  const minutes = readNumber(typed, MINUTES_RULE);

  async function save(): Promise<boolean> {
    if (minutes === null) return false;
    const body = { people: listed.map(({ user_id }) => user_id), minutes };
    await store.client.request('/team/escalation', { method: 'PUT', body });
    await store.refresh();
    settle();
    return true;
  }

  return (
    <Card
      className="team-escalation"
      title={t`Who is told first`}
      subtitle={t`An alarm goes to one person at a time, until someone acknowledges it. Whoever cannot be reached is skipped, and a critical alarm starts over at the end.`}
    >
      <SettingsForm onSave={save} isEdited={isEdited}>
        {listed.length === 0 && (
          <Notice>{t`With nobody on the list, everyone but viewers is told at once.`}</Notice>
        )}
        <EscalationOrder
          members={members}
          listed={listed}
          minutes={minutes}
          onChange={(order) => edit({ people: order })}
        />
        <NumberField
          label={t`Minutes between steps`}
          rule={MINUTES_RULE}
          value={typed}
          invalid={minutes === null}
          onChange={(text) => edit({ typed: text })}
        />
      </SettingsForm>
    </Card>
  );
}
