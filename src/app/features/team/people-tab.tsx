import { useLingui } from '@lingui/react/macro';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Invitation, Member, Team } from '../../../domain/api/team';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { type Action, useAction } from '../../kit/actions/use-action';
import { useAnnounce } from '../../kit/actions/use-announce';
import { MemberActions } from './member-actions';
import { StandingBadge } from './standing-badge';
import { TermsLine } from './terms-line';

function MemberRow({ member }: { member: Member }): ReactElement {
  const isSelf = useApp().session.current.value?.user.userId === member.user_id;
  const contacts = new Set([member.username, member.email, member.phone].filter(Boolean));
  return (
    <li className="team-row">
      <div className="team-who">
        <strong>
          <bdi>{member.name}</bdi>
        </strong>
        <span className="team-details">
          {[...contacts].map((contact) => (
            <bdi key={contact}>{contact}</bdi>
          ))}
        </span>
      </div>
      <TermsLine terms={member}>
        <StandingBadge member={member} />
      </TermsLine>
      <div className="team-actions">{!isSelf && <MemberActions member={member} />}</div>
    </li>
  );
}

function InvitationRow({
  invitation,
  action,
}: {
  invitation: Invitation;
  action: Action;
}): ReactElement {
  const { t, i18n } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const time = useFormats().dateTime(Date.parse(invitation.expires_at));
  const name = isolateName(i18n, invitation.name || t`Invitation`);

  async function cancel(): Promise<void> {
    await client.request(`/team/invitations/${invitation.id}`, { method: 'DELETE' });
    announce(t`Invitation cancelled`);
  }

  return (
    <li className="team-row">
      <div className="team-who">
        <strong>{name}</strong>
        <span className="team-details">{t`The link works until ${time}`}</span>
      </div>
      <TermsLine terms={invitation} />
      <div className="team-actions">
        <Button
          variant="quiet"
          icon={X}
          aria-label={t`Revoke ${name}`}
          onClick={() => action.run(cancel)}
        />
      </div>
    </li>
  );
}

export function PeopleTab({ team: { members, invitations } }: { team: Team }): ReactElement {
  const { t } = useLingui();
  const cancelling = useAction();
  const reaching = t`To be reached, each person switches on push notifications under the bell, on their own phone.`;
  const alone = t`You watch this farm alone. Invite workers or the vet, each with a login of their own.`;
  return (
    <div className="page">
      <Card
        aria-label={t`Members`}
        title={t`Members`}
        subtitle={members.length === 1 ? alone : reaching}
      >
        <ul className="team-list">
          {members.map((member) => (
            <MemberRow key={member.user_id} member={member} />
          ))}
        </ul>
      </Card>
      <ActionError action={cancelling} title={t`Operation failed`} />
      {invitations.length > 0 && (
        <Card aria-label={t`Open invitations`} title={t`Open invitations`}>
          <ul className="team-list">
            {invitations.map((each) => (
              <InvitationRow key={each.id} invitation={each} action={cancelling} />
            ))}
          </ul>
        </Card>
      )}
    </div>
  );
}
