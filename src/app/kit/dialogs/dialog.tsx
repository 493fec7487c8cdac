import { useLingui } from '@lingui/react/macro';
import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Button } from '../../../ui/button';
import { ActionError } from '../actions/failure-notice';
import { useAction } from '../actions/use-action';
import { FormActions } from '../forms/form';
import './dialog.css';

interface DialogProps {
  title: string;
  role?: 'dialog' | 'alertdialog';
  onClose: () => void;
  children: ReactNode;
}

/** Modal for as long as it is mounted. It closes on Escape and gives the focus back. */
export function Dialog({ title, role, onClose, children }: DialogProps): ReactElement {
  const { t } = useLingui();
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  // The close button comes last, so that the focus starts on the content.
  return (
    <dialog ref={ref} className="dialog" role={role} aria-labelledby={id} onClose={onClose}>
      <h2 id={id} className="dialog-title">
        {title}
      </h2>
      <div className="dialog-body">{children}</div>
      <Button
        className="dialog-close"
        variant="quiet"
        icon={X}
        aria-label={t`Close`}
        onClick={onClose}
      />
    </dialog>
  );
}

interface ConfirmDialogProps {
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
