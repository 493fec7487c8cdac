import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { InvitationOffer, Joined } from '../../../domain/api/team';
import { invitationPath } from '../../../domain/people/accounts';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { Spinner } from '../../../ui/spinner';
import { useApp } from '../../base/app-context';
import { errorText } from '../../base/error-text';
import type { SignedIn } from '../../base/session';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Form } from '../../kit/forms/form';
import { EntryCard } from '../login/entry-card';
import { RegisterForm } from '../login/register-page';
import { useLinkCheck, useLinkToken } from '../login/use-link';
import { ROLE_RIGHTS } from './role-text';
import { TermsLine } from './terms';

function JoinForm({ token, signedIn }: { token: string; signedIn: SignedIn }): ReactElement {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const [, navigate] = useLocation();
  const action = useAction();
  const username = isolateName(i18n, signedIn.user.username);

  async function join(): Promise<void> {
    const request = { method: 'POST', body: { token } } as const;
    const { farm_id } = await signedIn.store.client.request<Joined>('/invitations/accept', request);
    navigate('/', { replace: true });
    session.chooseFarm(farm_id);
  }

  return (
    <Form onSubmit={() => action.run(join)}>
      <ActionError action={action} title={t`Failed to join the farm`} />
      <Button type="submit" variant="primary" busy={action.busy}>{t`Join as ${username}`}</Button>
    </Form>
  );
}

function NewAccount({ token }: { token: string }): ReactElement {
  const { t } = useLingui();
  const [isRegistered, setRegistered] = useState(false);
  if (isRegistered) {
    return (
      <Notice tone="ok" title={t`You have joined the farm.`}>
        {t`You can log in once an administrator has approved your account.`}
      </Notice>
    );
  }
  return (
    <>
      <p className="team-note">
        {t`Already have an account?`}{' '}
        <Link href="/login" state={{ from: invitationPath(token) }}>{t`Log in to join`}</Link>
      </p>
      <RegisterForm invitation={token} onRegistered={() => setRegistered(true)} />
    </>
  );
}

function Invitation({ token }: { token: string }): ReactElement {
  const { t, i18n } = useLingui();
  const signedIn = useApp().session.current.value;
  const offer = useLinkCheck<InvitationOffer>('/invitations/check', token, 'invalid_invitation');
  if (!offer) return <Spinner />;
  if (!('farm_name' in offer)) {
    return (
      <EntryCard title={t`Invitation`}>
        <Notice tone="high" role="alert">
          {errorText(i18n, offer)}
        </Notice>
      </EntryCard>
    );
  }
  const farm = isolateName(i18n, offer.farm_name);
  const person = isolateName(i18n, offer.invited_by);
  return (
    <EntryCard title={t`Join ${farm}`} subtitle={t`An invitation from ${person}`}>
      <div className="team-offer">
        <TermsLine terms={offer} />
        {i18n._(ROLE_RIGHTS[offer.role])}
      </div>
      {signedIn ? <JoinForm token={token} signedIn={signedIn} /> : <NewAccount token={token} />}
    </EntryCard>
  );
}

export function JoinPage(): ReactElement {
  const token = useLinkToken();
  return <Invitation key={token} token={token} />;
}
