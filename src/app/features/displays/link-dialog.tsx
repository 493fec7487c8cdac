import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { Dialog } from '../../kit/dialogs/dialog';
import { AddressField } from '../../kit/fields/server-address';
import { FormActions } from '../../kit/forms/form';
import { NewDisplayForm } from './new-display-form';

export function LinkDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const [token, setToken] = useState<string | null>(null);
  return (
    <Dialog title={t`Make a link`} onClose={onClose}>
      {token ? (
        <>
          <AddressField
            label={t`Link for the player`}
            text={(server) => `${server}/kiosk#token=${token}`}
          />
          <Notice tone="warn">
            {t`It is shown only once. Anyone who has it can see these houses until you revoke it.`}
          </Notice>
          <FormActions>
            <Button variant="primary" onClick={onClose}>{t`Done`}</Button>
          </FormActions>
        </>
      ) : (
        <NewDisplayForm
          label={t`Make the link`}
          failureTitle={t`The link was not made`}
          onAdded={(added) => setToken(added.token)}
          onCancel={onClose}
        >
          <p>{t`For a TV or a signage player that forgets its pairing when it is switched off. Set the link as its start page.`}</p>
        </NewDisplayForm>
      )}
    </Dialog>
  );
}
