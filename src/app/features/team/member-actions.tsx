import { useLingui } from '@lingui/react/macro';
import { Pencil, UserMinus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Member, Terms } from '../../../domain/api/team';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { useAnnounce } from '../../kit/actions/use-announce';
import { ConfirmDialog } from '../../kit/dialogs/confirm-dialog';
import { Dialog } from '../../kit/dialogs/dialog';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/save-actions';
import { TermsFields } from './terms-fields';

interface EditDialogProps {
  title: string;
  path: string;
  saved: Terms;
  onClose: () => void;
}

function EditDialog({ title, path, saved, onClose }: EditDialogProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  const [terms, setTerms] = useState(saved);

  async function save(): Promise<void> {
    await client.request(path, { method: 'PUT', body: terms });
    announce(t`Settings saved!`);
    onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <TermsFields value={terms} onChange={setTerms} />
        <ActionError action={action} title={t`Error saving settings`} />
        <SaveActions busy={action.busy} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

/** There are none for the owner, whose place cannot change. */
export function MemberActions({ member }: { member: Member }): ReactElement | null {
  const { t, i18n } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  const { role, ends_on } = member;
  if (role === 'owner') return null;
  const name = isolateName(i18n, member.name);
  const path = `/team/members/${member.user_id}`;
  const close = (): void => setDialog(null);

  async function remove(): Promise<void> {
    await client.request(path, { method: 'DELETE' });
    announce(t`${name} is no longer in the team.`);
  }

  return (
    <>
      <Button
        variant="quiet"
        icon={Pencil}
        aria-label={t`Edit ${name}`}
        onClick={() => setDialog('edit')}
      />
      <Button
        variant="quiet"
        icon={UserMinus}
        aria-label={t`Remove ${name}`}
        onClick={() => setDialog('remove')}
      />
      {dialog === 'edit' && (
        <EditDialog title={name} path={path} saved={{ role, ends_on }} onClose={close} />
      )}
      {dialog === 'remove' && (
        <ConfirmDialog
          title={t`Remove ${name}`}
          confirmLabel={t`Remove`}
          failureTitle={t`Operation failed`}
          onConfirm={remove}
          onClose={close}
        >
          <p>{t`Their access and their alarms end at once.`}</p>
          {role === 'manager' && (
            <p>{t`Displays, tokens and webhooks that they made belong to the farm, and keep working until you revoke them.`}</p>
          )}
        </ConfirmDialog>
      )}
    </>
  );
}
