import { useLingui } from '@lingui/react/macro';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { AddedDisplay, NewDisplay } from '../../../domain/api/displays';
import { useFarmStore, useLanguage } from '../../../ui/farm-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/save-actions';
import { type Identity, IdentityFields, isIdentityValid } from './identity-fields';

export interface NewDisplayFormProps {
  label: string;
  failureTitle: string;
  /** What the children add to the request, or null while that is not valid. */
  readMore?: () => Partial<NewDisplay> | null;
  onAdded: (added: AddedDisplay) => void;
  onCancel: () => void;
  children: ReactNode;
}

/** A new display starts in its operator's language. */
export function NewDisplayForm(props: NewDisplayFormProps): ReactElement {
  const { label, failureTitle, readMore = () => ({}), onAdded, onCancel, children } = props;
  const { t } = useLingui();
  const store = useFarmStore();
  const language = useLanguage();
  const action = useAction();
  const [identity, setIdentity] = useState<Identity>({ name: t`TV`, devices: null });

  function add(): void {
    const more = readMore();
    if (!more || !isIdentityValid(identity)) return;
    const body: NewDisplay = { ...identity, ...more, settings: { language } };
    void action.run(async () => {
      const added = await store.client.request<AddedDisplay>('/displays', { method: 'POST', body });
      await store.refresh();
      onAdded(added);
    });
  }

  return (
    <Form onSubmit={add}>
      {children}
      <IdentityFields value={identity} onChange={setIdentity} />
      <ActionError action={action} title={failureTitle} />
      <SaveActions label={label} busy={action.busy} onCancel={onCancel} />
    </Form>
  );
}
