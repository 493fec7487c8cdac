import { useLingui } from '@lingui/react/macro';
import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Member } from '../../../domain/api/team';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { MoveButtons } from '../../kit/fields/move-buttons';
import { StandingBadge } from './standing-badge';

export interface EscalationOrderProps {
  /** All who could be on the list. */
  members: readonly Member[];
  listed: readonly Member[];
  /** Null while the field holds no number. */
  minutes: number | null;
  onChange: (people: string[]) => void;
}

export function EscalationOrder({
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
