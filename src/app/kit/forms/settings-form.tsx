import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import { ActionError } from '../actions/failure-notice';
import { useAction } from '../actions/use-action';
import { useSuccess } from '../actions/use-success';
import { Form, FormActions } from './form';
import { SaveButton } from './save-actions';

export interface SettingsFormProps {
  /** Gives false where the form has found a fault and saved nothing. */
  onSave: (fields: FormData) => Promise<unknown>;
  children: ReactNode;
}

/** A section's fields, with its Save button and what came of pressing it. */
export function SettingsForm({ onSave, children }: SettingsFormProps): ReactElement {
  const { t } = useLingui();
  const action = useAction();
  const tellSuccess = useSuccess();

  async function submit(fields: FormData): Promise<void> {
    await action.run(async () => {
      if ((await onSave(fields)) !== false) tellSuccess(t`Settings saved!`);
    });
  }

  return (
    <Form onSubmit={submit}>
      {children}
      <ActionError action={action} title={t`Error saving settings`} />
      <FormActions>
        <SaveButton busy={action.busy} />
      </FormActions>
    </Form>
  );
}
