import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { IssuedInvitation, NewInvitation, Terms } from '../../../domain/api/team';
import { invitationPath } from '../../../domain/people/accounts';
import { Button } from '../../../ui/button';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { AddressField } from '../../kit/fields/server-address';
import { Form, FormActions } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { TermsFields } from './terms';

export function IssuedLink({
  invitation,
}: {
  invitation: Pick<IssuedInvitation, 'token' | 'expires_at'>;
}): ReactElement {
  const { t } = useLingui();
  const time = useFormats().dateTime(Date.parse(invitation.expires_at));
  return (
    <>
      <AddressField
        label={t`Invitation link`}
        text={(server) => server + invitationPath(invitation.token)}
      />
      <Notice>
        {t`Send it now: it is shown only once. It lets one person in, until ${time}. A new account also needs the administrator's approval.`}
      </Notice>
    </>
  );
}

export function InviteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const [terms, setTerms] = useState<Terms>({ role: 'worker', ends_on: null });
  const [issued, setIssued] = useState<IssuedInvitation | null>(null);

  async function invite(fields: FormData): Promise<void> {
    const body: NewInvitation = { ...terms, name: String(fields.get('name')) };
    setIssued(
      await store.client.request<IssuedInvitation>('/team/invitations', { method: 'POST', body }),
    );
    void store.refresh();
  }

  return (
    <Dialog title={t`Invite someone`} onClose={onClose}>
      {issued ? (
        <>
          <IssuedLink invitation={issued} />
          <FormActions>
            <Button variant="primary" autoFocus onClick={onClose}>{t`Done`}</Button>
          </FormActions>
        </>
      ) : (
        <Form onSubmit={(fields) => action.run(() => invite(fields))}>
          <TextField
            label={t`Who is it for? (optional)`}
            name="name"
            maxLength={200}
            autoComplete="off"
          />
          <TermsFields value={terms} onChange={setTerms} />
          <ActionError action={action} title={t`The link was not made`} />
          <SaveActions label={t`Make the link`} busy={action.busy} onCancel={onClose} />
        </Form>
      )}
    </Dialog>
  );
}
