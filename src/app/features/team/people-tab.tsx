import { useLingui } from '@lingui/react/macro';
import { Pencil, UserMinus, X } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { Invitation, Member, Team, Terms } from '../../../domain/api/team';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { useRole } from '../../base/access';
import { useApp } from '../../base/app-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { type Action, useAction, useAnnounce } from '../../kit/actions/use-action';
import { ConfirmDialog, Dialog } from '../../kit/dialogs/dialog';
import { RemoveButton } from '../../kit/dialogs/remove-button';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { useEdits } from '../../kit/forms/use-edits';
import { InvitationItem } from './invitation-item';
import { StandingBadge } from './standing-badge';
import { SupportCard } from './support-card';
import { TermsFields, TermsLine } from './terms';

interface EditDialogProps {
  title: string;
  path: string;
  saved: Terms;
  onClose: () => void;
}

function EditDialog({ title, path, saved, onClose }: EditDialogProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  const terms = useEdits(saved);

  async function save(): Promise<void> {
    await client.request(path, { method: 'PUT', body: terms.changes });
    announce(t`Settings saved!`);
    onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <TermsFields value={terms.values} onChange={terms.edit} />
        <ActionError action={action} title={t`Error saving settings`} />
        <SaveActions busy={action.busy} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

/** There are none for the owner, whose place cannot change. */
function MemberActions({ member }: { member: Member }): ReactElement | null {
  const { t, i18n } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  const { role, ends_on } = member;
  if (role === 'owner') return null;
  const name = isolateName(i18n, member.name);
  const path = `/team/members/${member.user_id}`;
  const close = (): void => setDialog(null);

  async function remove(): Promise<void> {
    await client.request(path, { method: 'DELETE' });
    announce(t`${name} is no longer in the team.`);
  }

  return (
    <>
      <Button
        variant="quiet"
        icon={Pencil}
        aria-label={t`Edit ${name}`}
        onClick={() => setDialog('edit')}
      />
      <Button
        variant="quiet"
        icon={UserMinus}
        aria-label={t`Remove ${name}`}
        onClick={() => setDialog('remove')}
      />
      {dialog === 'edit' && (
        <EditDialog title={name} path={path} saved={{ role, ends_on }} onClose={close} />
      )}
      {dialog === 'remove' && (
        <ConfirmDialog
          title={t`Remove ${name}`}
          confirmLabel={t`Remove`}
          failureTitle={t`Operation failed`}
          onConfirm={remove}
          onClose={close}
        >
          <p>{t`Their access and their alarms end at once.`}</p>
          {role === 'manager' && (
            <p>{t`Displays, tokens and webhooks that they made belong to the farm, and keep working until you revoke them.`}</p>
          )}
        </ConfirmDialog>
      )}
    </>
  );
}

interface MemberRowProps {
  member: Member;
  /** In place of the one that says whether this farm's alarms reach them. */
  badge?: ReactNode;
  /** Its buttons. */
  children?: ReactNode;
}

export function MemberRow({ member, badge, children }: MemberRowProps): ReactElement {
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
      <TermsLine terms={member}>{badge ?? <StandingBadge member={member} />}</TermsLine>
      <div className="team-actions">{children}</div>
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
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();

  async function cancel(): Promise<void> {
    await client.request(`/team/invitations/${invitation.id}`, { method: 'DELETE' });
    announce(t`Invitation cancelled`);
  }

  return (
    <InvitationItem
      link={invitation}
      revokeButton={(label) => (
        <Button variant="quiet" icon={X} aria-label={label} onClick={() => action.run(cancel)} />
      )}
    />
  );
}

function OrganisationCard({
  id,
  name: plain,
  people,
}: Team['organisations'][number]): ReactElement {
  const { t, i18n } = useLingui();
  const isOwner = useRole() === 'owner';
  const name = isolateName(i18n, plain);
  const leave = (
    <RemoveButton
      title={t`Leave ${name}`}
      confirmLabel={t`Leave`}
      path={`/team/organisations/${id}`}
    >
      <p>{t`Its people and its office walls lose access to this farm at once. You keep all of your data.`}</p>
      <p>{t`The widget tokens that its managers made end too. Members, displays and webhooks that they added stay until you remove them.`}</p>
    </RemoveButton>
  );
  return (
    <Card
      className="team-organisation"
      aria-label={plain}
      title={t`Through ${name}`}
      subtitle={t`The organisation chooses these people, and its office walls show this farm. They are sent alarms only if they ask, or are on your escalation list.`}
      aside={isOwner && leave}
    >
      <ul className="team-list">
        {people.map((person) => (
          <MemberRow key={person.user_id} member={person} />
        ))}
      </ul>
    </Card>
  );
}

export function PeopleTab({ team }: { team: Team }): ReactElement {
  const { members, invitations, organisations } = team;
  const userId = useApp().session.current.value?.user.userId;
  const { t } = useLingui();
  const cancelling = useAction();
  const reaching = t`To be reached, each person adds a way under “How I am told”, on their own phone.`;
  const alone = t`You watch this farm alone. Invite workers or the vet, each with a login of their own.`;
  return (
    <div className="page">
      <Card
        aria-label={t`Members`}
        title={t`Members`}
        subtitle={members.length + organisations.length === 1 ? alone : reaching}
      >
        <ul className="team-list">
          {members.map((member) => (
            <MemberRow key={member.user_id} member={member}>
              {member.user_id !== userId && <MemberActions member={member} />}
            </MemberRow>
          ))}
        </ul>
      </Card>
      {organisations.map((each) => (
        <OrganisationCard key={each.id} {...each} />
      ))}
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
      <SupportCard until={team.support_until} />
    </div>
  );
}
