import { useLingui } from '@lingui/react/macro';
import { Pencil, UserMinus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Organisation } from '../../../domain/api/organisations';
import type { Member } from '../../../domain/api/team';
import type { GivenRole } from '../../../domain/people/roles';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';
import { organisationPath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { RemoveButton } from '../../kit/dialogs/remove-button';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { MemberRow } from '../team/people-tab';
import { AccountBadge } from '../team/standing-badge';
import { InviteButton, OpenLinks, RoleField } from './links';

function PersonActions({ person, path }: { person: Member; path: string }): ReactElement {
  const { t, i18n } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  const [role, setRole] = useState<GivenRole | null>(null);
  const name = isolateName(i18n, person.name);
  const close = (): void => setRole(null);

  async function save(): Promise<void> {
    await client.request(path, { method: 'PUT', body: { role } });
    announce(t`Settings saved!`);
    close();
  }

  return (
    <>
      <Button
        variant="quiet"
        icon={Pencil}
        aria-label={t`Edit ${name}`}
        onClick={() => setRole(person.role as GivenRole)}
      />
      <RemoveButton icon={UserMinus} title={t`Remove ${name}`} confirmLabel={t`Remove`} path={path}>
        <p>{t`Their access and their alarms end at once.`}</p>
      </RemoveButton>
      {role && (
        <Dialog title={name} onClose={close}>
          <Form onSubmit={() => action.run(save)}>
            <RoleField value={role} onChange={setRole} />
            <ActionError action={action} title={t`Error saving settings`} />
            <SaveActions busy={action.busy} onCancel={close} />
          </Form>
        </Dialog>
      )}
    </>
  );
}

export function PeopleTab({ organisation }: { organisation: Organisation }): ReactElement {
  const { t } = useLingui();
  const userId = useApp().session.current.value?.user.userId;
  const path = `${organisationPath(organisation.id)}/people`;
  return (
    <div className="page">
      <Card
        title={t`People`}
        subtitle={t`Each has this role in all of the organisation's farms, and the owners see who they are.`}
        aside={<InviteButton organisation={organisation} isForFarms={false} />}
      >
        <ul className="team-list">
          {organisation.people.map((person) => (
            <MemberRow
              key={person.user_id}
              member={person}
              badge={<AccountBadge member={person} />}
            >
              {organisation.role === 'manager' && person.user_id !== userId && (
                <PersonActions person={person} path={`${path}/${person.user_id}`} />
              )}
            </MemberRow>
          ))}
        </ul>
      </Card>
      <OpenLinks organisation={organisation} isForFarms={false} />
    </div>
  );
}
