import { useLingui } from '@lingui/react/macro';
import { Send } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { User } from '../../../domain/api/auth';
import type { AddedContact, Contacts } from '../../../domain/api/contacts';
import type { PaidChannel } from '../../../domain/codes/notifications';
import { useFarmStore } from '../../../ui/farm-context';
import { Spinner } from '../../../ui/spinner';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { CopyField } from '../../kit/fields/copy-field';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { CHANNEL_WORDS } from '../alarms/timeline-text';
import { CodeField } from '../channels/service-form';
import { useContactCalls, useContacts } from './use-contacts';

interface AddDialogProps {
  onClose: () => void;
}

export interface ChatLink extends AddedContact {
  isGroup: boolean;
}

/** Once the chat is linked it is sent a test, and the dialog closes by itself. */
export function TelegramDialog({
  chat,
  onClose,
}: AddDialogProps & { chat: ChatLink }): ReactElement {
  const { t } = useLingui();
  const { test } = useContactCalls();
  const has = ({ contacts }: Contacts): boolean => contacts.some(({ id }) => id === chat.id);
  const { data } = useContacts((listed) => !has(listed));
  const isLinked = data !== undefined && has(data);
  useEffect(() => {
    // Should the test not go, the list says that the chat is untested.
    if (isLinked) void test(chat.id).then(onClose, onClose);
  }, [isLinked]);

  return (
    <Dialog title={chat.isGroup ? t`Telegram group` : t`Telegram`} onClose={onClose}>
      <div className="chat-link">
        <p>
          {chat.isGroup
            ? t`Open Telegram and choose the group. Everyone in it will see this farm's alarms.`
            : t`Open Telegram and press Start.`}
        </p>
        <a className="button button-primary" href={chat.link} target="_blank" rel="noreferrer">
          <Send />
          {t`Open Telegram`}
        </a>
        <img src={chat.qr} alt="" width="180" height="180" />
        <p className="field-note">{t`Or scan this with the phone's camera. It works for 15 minutes.`}</p>
        <Spinner label={t`Waiting for Telegram...`} />
      </div>
    </Dialog>
  );
}

/** Whoever knows a public topic's name can read it, so the name is its password. */
function newTopicUrl(): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  return `https://ntfy.sh/farm-${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

export function NtfyDialog({ onClose }: AddDialogProps): ReactElement {
  const { t } = useLingui();
  const { add, test } = useContactCalls();
  const action = useAction();
  const [url, setUrl] = useState(newTopicUrl);
  const topic =
    url
      .trim()
      .replace(/\/?([?#].*)?$/, '')
      .split('/')
      .at(-1) ?? '';

  async function save(): Promise<void> {
    await test((await add({ channel: 'ntfy', url })).id);
    onClose();
  }

  return (
    <Dialog title={t`ntfy`} onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <ol className="how-to">
          <li>{t`Install the free ntfy app on your phone.`}</li>
          <li>{t`In it, press + and enter this topic.`}</li>
        </ol>
        <CopyField label={t`Topic`} text={topic} />
        <CodeField
          label={t`The topic's address`}
          type="url"
          hint={t`Change it only for a server or topic of your own. Whoever knows it can read and answer your alarms.`}
          required
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions label={t`Add and test`} busy={action.busy} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

export function PhoneDialog(props: AddDialogProps & { channel: PaidChannel }): ReactElement {
  const { channel, onClose } = props;
  const { t, i18n } = useLingui();
  const { resource, refresh } = useFarmStore();
  const { add } = useContactCalls();
  const action = useAction();
  const registered = resource<{ user: User }>('/auth/verify').value.data?.user.phone;
  const [typed, setTyped] = useState<string>();
  const phone = typed ?? registered ?? '';

  async function save(): Promise<void> {
    await add({ channel, phone });
    await refresh();
    onClose();
  }

  return (
    <Dialog title={i18n._(CHANNEL_WORDS[channel])} onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <CodeField
          label={t`Phone number`}
          type="tel"
          autoComplete="tel"
          placeholder="+20 100 123 4567"
          hint={t`Write the number with its country code, starting with +.`}
          required
          value={phone}
          onChange={(event) => setTyped(event.target.value)}
        />
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions
          label={channel === 'voice' ? t`Ring me with a code` : t`Send me a code`}
          busy={action.busy}
          onCancel={onClose}
        />
      </Form>
    </Dialog>
  );
}
