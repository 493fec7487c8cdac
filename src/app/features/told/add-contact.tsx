import { useLingui } from '@lingui/react/macro';
import { Users } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Contacts } from '../../../domain/api/contacts';
import { type ContactChannel, PAID_CHANNELS } from '../../../domain/codes/notifications';
import { isPaid } from '../../../domain/notifications/ladder';
import { Button } from '../../../ui/button';
import { Only } from '../../base/access';
import { useApp } from '../../base/app-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { CHANNEL_WORDS } from '../alarms/timeline-text';
import { TelegramForm } from '../channels/service-form';
import { type ChatLink, NtfyDialog, PhoneDialog, TelegramDialog } from './add-dialogs';
import { CHANNEL_ICONS } from './contact-row';
import { useContactCalls } from './use-contacts';

/** An admin who has no bot yet makes one on the way, and so never leaves this screen. */
export function AddContact({ channels, allowance, contacts }: Contacts): ReactElement {
  const { t, i18n } = useLingui();
  const isAdmin = useApp().session.current.value?.user.role === 'admin';
  const { add } = useContactCalls();
  const action = useAction();
  const [open, setOpen] = useState<ContactChannel | null>(null);
  const [chat, setChat] = useState<ChatLink | null>(null);
  const hasBot = channels.includes('telegram');
  const paid = PAID_CHANNELS.filter((channel) => allowance && channels.includes(channel));
  const missing = [!hasBot && !isAdmin && t`Telegram`, paid.length === 0 && t`Texts and calls`];
  const names = missing.filter(Boolean).join(' · ');
  const close = (): void => setOpen(null);

  function linkChat(isGroup: boolean): Promise<boolean> {
    close();
    return action.run(async () => {
      setChat({ ...(await add({ channel: 'telegram', group: isGroup })), isGroup });
    });
  }

  return (
    <fieldset className="contact-add">
      <legend>{t`Add a way to be told`}</legend>
      <div className="contact-add-buttons">
        {(hasBot || isAdmin) && (
          <Button
            variant={contacts.length === 0 ? 'primary' : 'secondary'}
            icon={CHANNEL_ICONS.telegram}
            busy={action.busy}
            onClick={() => (hasBot ? linkChat(false) : setOpen('telegram'))}
          >
            {t`Telegram`}
          </Button>
        )}
        {(['ntfy', ...paid] as const).map((channel) => (
          <Button key={channel} icon={CHANNEL_ICONS[channel]} onClick={() => setOpen(channel)}>
            {i18n._(CHANNEL_WORDS[channel])}
          </Button>
        ))}
        {hasBot && (
          <Only may="manage">
            <Button icon={Users} onClick={() => linkChat(true)}>{t`Telegram group`}</Button>
          </Only>
        )}
      </div>
      {names && (
        <p className="field-note">
          {isAdmin ? (
            <Link href="/admin?tab=channels">{t`Set up texts and calls`}</Link>
          ) : (
            t`The administrator can turn on: ${names}`
          )}
        </p>
      )}
      <ActionError action={action} title={t`Operation failed`} />
      {open === 'telegram' && (
        <Dialog title={t`First, make the server's bot`} onClose={close}>
          <TelegramForm onDone={() => linkChat(false)} />
        </Dialog>
      )}
      {open === 'ntfy' && <NtfyDialog onClose={close} />}
      {open && isPaid(open) && <PhoneDialog channel={open} onClose={close} />}
      {chat && <TelegramDialog chat={chat} onClose={() => setChat(null)} />}
    </fieldset>
  );
}
