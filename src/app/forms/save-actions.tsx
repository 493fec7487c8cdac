import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { FormActions } from './form';

export interface SaveActionsProps {
  /** 'Save' unless set. */
  label?: string;
  busy: boolean;
  onCancel: () => void;
}

/** The two buttons that end a form in a dialog. */
export function SaveActions({ label, busy, onCancel }: SaveActionsProps): ReactElement {
  const { t } = useLingui();
  return (
    <FormActions>
      <Button onClick={onCancel}>{t`Cancel`}</Button>
      <Button type="submit" variant="primary" busy={busy}>
        {busy ? t`Saving...` : (label ?? t`Save`)}
      </Button>
    </FormActions>
  );
}
