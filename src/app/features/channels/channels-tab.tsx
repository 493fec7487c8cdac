import { useLingui } from '@lingui/react/macro';
import { Send } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Channels } from '../../../domain/api/contacts';
import { Button } from '../../../ui/button';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { TOLD_PATH } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { FormActions } from '../../kit/forms/form';
import { Loaded } from '../../kit/page/loaded';
import { Section } from '../../kit/page/section';
import { reasonText } from '../alarms/timeline-text';
import { CodeField, ServiceForm, type ServiceFormProps, TelegramForm } from './service-form';
import { CHANNELS_PATH, ServiceRow } from './service-row';
import { TwilioSection } from './twilio-section';

function TelegramSection({ telegram }: Channels): ReactElement {
  const { t, i18n } = useLingui();
  if (!telegram) return <TelegramForm />;
  const { username, problem } = telegram;
  const trouble =
    problem === 'refused'
      ? t`Another program uses this bot, so buttons and links may not work. Give this server a bot of its own.`
      : reasonText(i18n, problem);
  return (
    <div className="form">
      <ServiceRow
        service="telegram"
        name={`@${username}`}
        note={trouble || t`Each person can now link their own Telegram.`}
        isFailing={problem !== null}
        warning={t`No alarm will go by Telegram until it is set up again.`}
        form={(onDone) => <TelegramForm onDone={onDone} />}
      />
      <FormActions>
        <Link href={TOLD_PATH} className="button button-secondary">{t`How I am told`}</Link>
      </FormActions>
    </div>
  );
}

function HeartbeatForm({ onDone }: ServiceFormProps): ReactElement {
  const { t } = useLingui();
  return (
    <ServiceForm service="heartbeat" onDone={onDone}>
      <CodeField
        label={t`The monitor's address`}
        name="url"
        type="url"
        placeholder="https://hc-ping.com/…"
        hint={t`Make a check at a service such as Healthchecks.io, with a period of one minute.`}
        required
      />
    </ServiceForm>
  );
}

function HeartbeatSection({ heartbeat }: Channels): ReactElement {
  const { t, i18n } = useLingui();
  const { client, refresh } = useFarmStore();
  const formats = useFormats();
  const action = useAction();
  if (!heartbeat) return <HeartbeatForm />;
  const time = heartbeat.at && formats.timeWithSeconds(Date.parse(heartbeat.at));
  const notes = [time && t`Last called at ${time}.`, reasonText(i18n, heartbeat.problem)];
  const test = () => client.request(`${CHANNELS_PATH}/heartbeat/test`, { method: 'POST' });
  return (
    <div className="form">
      <ServiceRow
        service="heartbeat"
        name={heartbeat.host}
        note={notes.filter(Boolean).join(' ')}
        isFailing={heartbeat.problem !== null}
        warning={
          heartbeat.is_from_environment ? undefined : t`Nobody will be told if this server stops.`
        }
        form={(onDone) => <HeartbeatForm onDone={onDone} />}
      />
      <ActionError action={action} title={t`Operation failed`} />
      <FormActions>
        <Button
          icon={Send}
          busy={action.busy}
          onClick={() => action.run(() => test().then(refresh))}
        >
          {t`Test`}
        </Button>
      </FormActions>
    </div>
  );
}

export function ChannelsTab(): ReactElement {
  const { t } = useLingui();
  const resource = useFarmStore().resource<Channels>(CHANNELS_PATH).value;
  return (
    <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
      {(channels) => (
        <div className="page channels">
          <Section
            id="telegram"
            title={t`Telegram`}
            description={t`Free, and needs no domain. One bot serves everyone on this server.`}
          >
            <TelegramSection {...channels} />
          </Section>
          <Section
            id="twilio"
            title={t`Texts and calls`}
            description={t`SMS, WhatsApp and phone calls, through your Twilio account. They cost money, so you allow them for each farm.`}
          >
            <TwilioSection {...channels} />
          </Section>
          <Section
            id="heartbeat"
            title={t`Heartbeat`}
            description={t`A server with no power or internet can tell nobody. It calls an outside monitor each minute, which tells you when the calls stop.`}
          >
            <HeartbeatSection {...channels} />
          </Section>
        </div>
      )}
    </Loaded>
  );
}
