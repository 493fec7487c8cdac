import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import { Button } from '../../../ui/button';
import { ActionError } from '../actions/failure-notice';
import { useAction } from '../actions/use-action';
import { FormActions } from '../forms/form';
import { Dialog } from './dialog';

export interface ConfirmDialogProps {
  title: string;
  confirmLabel: string;
  /** Heads the error, should `onConfirm` fail. The dialog then stays open. */
  failureTitle: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function ConfirmDialog(props: ConfirmDialogProps): ReactElement {
  const { title, confirmLabel, failureTitle, onConfirm, onClose, children } = props;
  const { t } = useLingui();
  const action = useAction();
  const confirm = async (): Promise<void> => {
    if (await action.run(onConfirm)) onClose();
  };
  return (
    <Dialog title={title} role="alertdialog" onClose={onClose}>
      {children}
      <ActionError action={action} title={failureTitle} />
      <FormActions>
        <Button onClick={onClose}>{t`Cancel`}</Button>
        <Button variant="danger" busy={action.busy} onClick={confirm}>
          {confirmLabel}
        </Button>
      </FormActions>
    </Dialog>
  );
}
