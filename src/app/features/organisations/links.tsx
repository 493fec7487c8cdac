import { useLingui } from '@lingui/react/macro';
import { Link2, UserPlus, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type {
  IssuedLink as Issued,
  NewLink,
  Organisation,
  OrganisationLink,
} from '../../../domain/api/organisations';
import { invitationPath } from '../../../domain/people/accounts';
import { GIVEN_ROLES, type GivenRole } from '../../../domain/people/roles';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { organisationPath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { RemoveButton } from '../../kit/dialogs/remove-button';
import { AddressField } from '../../kit/fields/server-address';
import { Form, FormActions } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { InvitationItem } from '../team/invitation-item';
import { IssuedLink } from '../team/invite-dialog';
import { ORGANISATION_RIGHTS, ROLE_NAMES } from '../team/role-text';

interface RoleFieldProps {
  value: GivenRole;
  onChange: (role: GivenRole) => void;
}

export function RoleField({ value, onChange }: RoleFieldProps): ReactElement {
  const { t, i18n } = useLingui();
  const options = GIVEN_ROLES.map((role) => ({ value: role, label: i18n._(ROLE_NAMES[role]) }));
  return (
    <div className="field">
      <Select label={t`Role`} value={value} options={options} onChange={onChange} />
      <p className="field-note">{i18n._(ORGANISATION_RIGHTS[value])}</p>
    </div>
  );
}

function FarmLink({ link }: { link: Issued }): ReactElement {
  const { t } = useLingui();
  const time = useFormats().dateTime(Date.parse(link.expires_at));
  return (
    <>
      <AddressField
        label={t`Invitation link`}
        text={(server) => server + invitationPath(link.token)}
      />
      <Notice>{t`Send it to the owners now: it is shown only once. Any number of farms can join by it, until ${time}.`}</Notice>
    </>
  );
}

interface LinksProps {
  organisation: Organisation;
  isForFarms: boolean;
}

function LinkDialog({
  organisation,
  isForFarms,
  onClose,
}: LinksProps & { onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const [role, setRole] = useState<GivenRole>('viewer');
  const [issued, setIssued] = useState<Issued | null>(null);

  async function make(fields: FormData): Promise<void> {
    const body: NewLink = { role: isForFarms ? null : role, name: String(fields.get('name')) };
    const path = `${organisationPath(organisation.id)}/links`;
    setIssued(await client.request<Issued>(path, { method: 'POST', body }));
  }

  return (
    <Dialog title={isForFarms ? t`Invite farms` : t`Invite someone`} onClose={onClose}>
      {issued ? (
        <>
          {isForFarms ? <FarmLink link={issued} /> : <IssuedLink invitation={issued} />}
          <FormActions>
            <Button variant="primary" autoFocus onClick={onClose}>{t`Done`}</Button>
          </FormActions>
        </>
      ) : (
        <Form onSubmit={(fields) => action.run(() => make(fields))}>
          <TextField
            label={t`Who is it for? (optional)`}
            name="name"
            maxLength={200}
            autoComplete="off"
          />
          {!isForFarms && <RoleField value={role} onChange={setRole} />}
          <ActionError action={action} title={t`The link was not made`} />
          <SaveActions label={t`Make the link`} busy={action.busy} onCancel={onClose} />
        </Form>
      )}
    </Dialog>
  );
}

export function InviteButton(props: LinksProps): ReactElement | null {
  const { t } = useLingui();
  const [isOpen, setOpen] = useState(false);
  if (props.organisation.role !== 'manager') return null;
  return (
    <>
      <Button
        variant="primary"
        icon={props.isForFarms ? Link2 : UserPlus}
        onClick={() => setOpen(true)}
      >
        {props.isForFarms ? t`Invite farms` : t`Invite someone`}
      </Button>
      {isOpen && <LinkDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function LinkRow({ link, path }: { link: OrganisationLink; path: string }): ReactElement {
  const { t } = useLingui();
  return (
    <InvitationItem
      link={{ ...link, ends_on: null }}
      revokeButton={(label) => (
        <RemoveButton icon={X} title={label} confirmLabel={t`Revoke`} path={path}>
          <p>{t`The link stops working. Those who have joined by it stay.`}</p>
        </RemoveButton>
      )}
    />
  );
}

export function OpenLinks({ organisation, isForFarms }: LinksProps): ReactElement | null {
  const { t } = useLingui();
  const links = organisation.links.filter(({ role }) => (role === null) === isForFarms);
  if (links.length === 0) return null;
  return (
    <Card aria-label={t`Open invitations`} title={t`Open invitations`}>
      <ul className="team-list">
        {links.map((link) => (
          <LinkRow
            key={link.id}
            link={link}
            path={`${organisationPath(organisation.id)}/links/${link.id}`}
          />
        ))}
      </ul>
    </Card>
  );
}
