import { useLingui } from '@lingui/react/macro';
import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import { Button } from '../../../ui/button';
import { ActionError } from '../actions/failure-notice';
import { useAction, useSuccess } from '../actions/use-action';
import { Form, FormActions } from './form';

interface SaveButtonProps {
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

interface SaveActionsProps extends SaveButtonProps {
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

interface SettingsFormProps {
  /** Gives false where the form has found a fault and saved nothing. */
  onSave: (fields: FormData) => Promise<unknown>;
  /** Unless set, it is edited from the first change of a field until it is saved. */
  isEdited?: boolean;
  children: ReactNode;
}

/** A section's fields, with its Save button and what came of pressing it. */
export function SettingsForm({ onSave, isEdited, children }: SettingsFormProps): ReactElement {
  const { t } = useLingui();
  const action = useAction();
  const tellSuccess = useSuccess();
  const form = useRef<HTMLFormElement>(null);
  const [isTouched, setTouched] = useState(false);

  async function submit(fields: FormData): Promise<void> {
    await action.run(async () => {
      if ((await onSave(fields)) === false) {
        return form.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
      }
      setTouched(false);
      tellSuccess(t`Settings saved!`);
    });
  }

  return (
    <Form
      ref={form}
      isUnsaved={isEdited ?? isTouched}
      onChange={() => setTouched(true)}
      onSubmit={submit}
    >
      {children}
      <ActionError action={action} title={t`Error saving settings`} />
      <FormActions>
        <SaveButton busy={action.busy} />
      </FormActions>
    </Form>
  );
}
