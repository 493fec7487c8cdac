import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { useLocation } from 'wouter';
import { groupPairingCode, readPairingCode } from '../../../domain/codes/displays';
import { TextField } from '../../../ui/text-field';
import { useApp } from '../../base/app-context';
import { Dialog } from '../../kit/dialogs/dialog';
import { NewDisplayForm } from './new-display-form';
import { displayPath } from './use-displays';

export interface PairDialogProps {
  /** From the screen's QR code, or empty. */
  scanned: string;
  onClose: () => void;
}

export function PairDialog({ scanned, onClose }: PairDialogProps): ReactElement {
  const { t } = useLingui();
  const { toasts } = useApp();
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState(readPairingCode(scanned) ? groupPairingCode(scanned) : '');
  const [isInvalid, setInvalid] = useState(false);
  const code = readPairingCode(typed);

  return (
    <Dialog title={t`Pair a TV`} onClose={onClose}>
      <NewDisplayForm
        label={t`Pair`}
        failureTitle={t`The TV was not paired`}
        readMore={() => {
          setInvalid(code === null);
          return code === null ? null : { code };
        }}
        onAdded={({ display }) => {
          toasts.add(t`The TV is paired`, 'success');
          navigate(displayPath(display), { replace: true });
        }}
        onCancel={onClose}
      >
        <TextField
          className="pair-code"
          label={t`Code on the TV`}
          hint={t`Enter only a code that you see on your own screen.`}
          error={isInvalid && code === null && t`The code has eight digits.`}
          inputMode="numeric"
          autoComplete="off"
          dir="ltr"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </NewDisplayForm>
    </Dialog>
  );
}
