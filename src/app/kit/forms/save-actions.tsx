import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { FormActions } from './form';

export interface SaveButtonProps {
  /** 'Save' unless set. */
  label?: string;
  busy: boolean;
  disabled?: boolean;
}

export function SaveButton({ label, busy, disabled }: SaveButtonProps): ReactElement {
  const { t } = useLingui();
  return (
    <Button type="submit" variant="primary" busy={busy} disabled={disabled}>
      {busy ? t`Saving...` : (label ?? t`Save`)}
    </Button>
  );
}

export interface SaveActionsProps extends SaveButtonProps {
  onCancel: () => void;
}

/** The two buttons that end a form in a dialog. */
export function SaveActions({ onCancel, ...save }: SaveActionsProps): ReactElement {
  const { t } = useLingui();
  return (
    <FormActions>
      <Button onClick={onCancel}>{t`Cancel`}</Button>
      <SaveButton {...save} />
    </FormActions>
  );
}
