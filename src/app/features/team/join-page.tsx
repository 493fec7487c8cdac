import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { JoinedOrganisation, LinkOffer } from '../../../domain/api/organisations';
import type { InvitationOffer, Joined, OwnFarms } from '../../../domain/api/team';
import { invitationPath, ORGANISATION_LINK_PREFIX } from '../../../domain/people/accounts';
import { GIVEN_ROLES } from '../../../domain/people/roles';
import { isolateName } from '../../../i18n/isolate';
import type { ApiError } from '../../../store/http/api-error';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { Spinner } from '../../../ui/spinner';
import { useApp } from '../../base/app-context';
import { errorText } from '../../base/error-text';
import { organisationPath } from '../../base/paths';
import type { SignedIn } from '../../base/session';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Form } from '../../kit/forms/form';
import { EntryCard } from '../login/entry-card';
import { RegisterForm } from '../login/register-page';
import { useLinkCheck, useLinkToken } from '../login/use-link';
import { ORGANISATION_RIGHTS, ROLE_RIGHTS } from './role-text';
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

function NewAccount({ token, doneTitle }: { token: string; doneTitle: string }): ReactElement {
  const { t } = useLingui();
  const [isRegistered, setRegistered] = useState(false);
  if (isRegistered) {
    return (
      <Notice tone="ok" title={doneTitle}>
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

function DeadLink({ error }: { error: ApiError }): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <EntryCard title={t`Invitation`}>
      <Notice tone="high" role="alert">
        {errorText(i18n, error)}
      </Notice>
    </EntryCard>
  );
}

function Invitation({ token }: { token: string }): ReactElement {
  const { t, i18n } = useLingui();
  const signedIn = useApp().session.current.value;
  const offer = useLinkCheck<InvitationOffer>('/invitations/check', token, 'invalid_invitation');
  if (!offer) return <Spinner />;
  if (!('farm_name' in offer)) return <DeadLink error={offer} />;
  const farm = isolateName(i18n, offer.farm_name);
  const person = isolateName(i18n, offer.invited_by);
  return (
    <EntryCard title={t`Join ${farm}`} subtitle={t`An invitation from ${person}`}>
      <div className="team-offer">
        <TermsLine terms={offer} />
        {i18n._(ROLE_RIGHTS[offer.role])}
      </div>
      {signedIn ? (
        <JoinForm token={token} signedIn={signedIn} />
      ) : (
        <NewAccount token={token} doneTitle={t`You have joined the farm.`} />
      )}
    </EntryCard>
  );
}

interface JoinOrganisationProps {
  token: string;
  isForFarms: boolean;
  signedIn: SignedIn;
}

function JoinOrganisationForm({
  token,
  isForFarms,
  signedIn,
}: JoinOrganisationProps): ReactElement {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const [, navigate] = useLocation();
  const action = useAction();
  const { client, resource } = signedIn.store;
  const own = resource<OwnFarms>('/farms').value.data?.farms.find(({ role }) => role === 'owner');
  const username = isolateName(i18n, signedIn.user.username);
  const farm = isolateName(i18n, own?.name ?? '…');

  async function join(): Promise<void> {
    const request = { method: 'POST', body: { token } } as const;
    const joined = await client.request<JoinedOrganisation>('/organisation-links/accept', request);
    navigate(isForFarms ? '/team' : organisationPath(joined.organisation_id), { replace: true });
    if (isForFarms) session.chooseFarm(null);
  }

  return (
    <Form onSubmit={() => action.run(join)}>
      <ActionError action={action} title={t`Operation failed`} />
      <Button type="submit" variant="primary" busy={action.busy}>
        {isForFarms ? t`Give them access to ${farm}` : t`Join as ${username}`}
      </Button>
    </Form>
  );
}

function FarmOffer({ people }: Pick<LinkOffer, 'people'>): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <>
      {t`These people, and anyone whom the organisation adds later, get a role in the farm that you own. Its office walls show your houses. You can leave at any time, under Team.`}
      {GIVEN_ROLES.map((role) => {
        const names = people.flatMap((each) =>
          each.role === role ? isolateName(i18n, each.name) : [],
        );
        return (
          names.length > 0 && (
            <div key={role} className="team-who">
              <TermsLine terms={{ role, ends_on: null }}>{names.join(' · ')}</TermsLine>
              <span className="team-details">{i18n._(ORGANISATION_RIGHTS[role])}</span>
            </div>
          )
        );
      })}
    </>
  );
}

function OrganisationInvitation({ token }: { token: string }): ReactElement {
  const { t, i18n } = useLingui();
  const signedIn = useApp().session.current.value;
  const offer = useLinkCheck<LinkOffer>('/organisation-links/check', token, 'invalid_invitation');
  if (!offer) return <Spinner />;
  if (!('people' in offer)) return <DeadLink error={offer} />;
  const { role, people } = offer;
  const farm = isolateName(i18n, offer.organisation_name);
  const person = isolateName(i18n, offer.invited_by);
  return (
    <EntryCard title={t`Join ${farm}`} subtitle={t`An invitation from ${person}`}>
      <div className="team-offer">
        {role ? (
          <>
            <TermsLine terms={{ role, ends_on: null }}>{t`In all of its farms`}</TermsLine>
            {i18n._(ORGANISATION_RIGHTS[role])}
          </>
        ) : (
          <FarmOffer people={people} />
        )}
      </div>
      {signedIn ? (
        <JoinOrganisationForm token={token} isForFarms={!role} signedIn={signedIn} />
      ) : (
        <NewAccount token={token} doneTitle={t`You have joined the organisation.`} />
      )}
    </EntryCard>
  );
}

export function JoinPage(): ReactElement {
  const token = useLinkToken();
  const Offer = token.startsWith(ORGANISATION_LINK_PREFIX) ? OrganisationInvitation : Invitation;
  return <Offer key={token} token={token} />;
}
