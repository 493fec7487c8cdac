import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import { useFarmStore } from '../../../ui/farm-context';
import { TextField, type TextFieldProps } from '../../../ui/text-field';
import { SettingsForm } from '../../kit/forms/settings-form';
import { CHANNELS_PATH } from './service-row';
import './channels.css';

export interface ServiceFormProps {
  onDone?: () => unknown;
}

/** A token, id or address, which a phone must not correct. */
export function CodeField(props: TextFieldProps): ReactElement {
  return (
    <TextField dir="ltr" autoComplete="off" autoCapitalize="none" spellCheck={false} {...props} />
  );
}

/** Sends its fields by their names. The server tries them before it keeps them. */
export function ServiceForm(
  props: ServiceFormProps & { service: string; children: ReactNode },
): ReactElement {
  const { service, onDone, children } = props;
  const { client, refresh } = useFarmStore();

  async function save(fields: FormData): Promise<void> {
    const body = Object.fromEntries(fields);
    await client.request(`${CHANNELS_PATH}/${service}`, { method: 'PUT', body });
    await refresh();
    onDone?.();
  }

  return <SettingsForm onSave={save}>{children}</SettingsForm>;
}

export function TelegramForm({ onDone }: ServiceFormProps): ReactElement {
  const { t } = useLingui();
  return (
    <ServiceForm service="telegram" onDone={onDone}>
      <ol className="how-to">
        <li>
          <a
            href="https://t.me/BotFather"
            target="_blank"
            rel="noreferrer"
          >{t`Open BotFather in Telegram`}</a>
        </li>
        <li>
          {t`Send it this, and answer its two questions:`} <code dir="ltr">/newbot</code>
        </li>
        <li>{t`Copy the token that it gives, and paste it here.`}</li>
      </ol>
      <CodeField label={t`Bot token`} name="token" placeholder="123456789:AAH…" required />
    </ServiceForm>
  );
}
