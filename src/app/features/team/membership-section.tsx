import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { useLocation } from 'wouter';
import type { OwnFarms } from '../../../domain/api/team';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { useRole } from '../../base/access';
import { useApp } from '../../base/app-context';
import { ConfirmDialog } from '../../kit/dialogs/dialog';
import { FormActions } from '../../kit/forms/form';
import { ROLE_RIGHTS } from './role-text';
import { TermsLine } from './terms';

/** The user's own place in a farm that is not theirs, and the way out. */
export function MembershipSection(): ReactElement | null {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const store = useFarmStore();
  const farms = store.resource<OwnFarms>('/farms').value.data?.farms;
  const { ends_on = null, through } =
    farms?.find(({ id }) => id === session.current.value?.farmId) ?? {};
  const [, navigate] = useLocation();
  const [isLeaving, setLeaving] = useState(false);
  const role = useRole();
  if (!role || role === 'owner') return null;

  async function leave(): Promise<void> {
    await store.client.request('/team/membership', { method: 'DELETE' });
    session.chooseFarm(undefined);
    navigate('/');
    void session.checkUser();
  }

  return (
    <>
      <TermsLine terms={{ role, ends_on }} />
      <p className="team-note">{i18n._(ROLE_RIGHTS[role])}</p>
      {through === 'organisation' && (
        <p className="team-note">{t`You have this role through an organisation, and are sent alarms only where you ask or are listed.`}</p>
      )}
      {through === 'membership' && (
        <FormActions>
          <Button onClick={() => setLeaving(true)}>{t`Leave this farm`}</Button>
        </FormActions>
      )}
      {isLeaving && (
        <ConfirmDialog
          title={t`Leave this farm`}
          confirmLabel={t`Leave`}
          failureTitle={t`Operation failed`}
          onConfirm={leave}
          onClose={() => setLeaving(false)}
        >
          {t`You will no longer see its houses or be told of its alarms. Coming back takes a new invitation.`}
        </ConfirmDialog>
      )}
    </>
  );
}
