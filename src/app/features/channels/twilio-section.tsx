import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Channels } from '../../../domain/api/contacts';
import { DAILY_CAP } from '../../../domain/codes/notifications';
import { foldText } from '../../../domain/text/search-text';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { Form, FormActions, FormRow } from '../../kit/forms/form';
import { SaveButton } from '../../kit/forms/settings-form';
import { Target } from '../../kit/page/target-list';
import { reasonText } from '../alarms/timeline-text';
import { CodeField, ServiceForm, type ServiceFormProps } from './service-form';
import { CHANNELS_PATH, ServiceRow } from './service-row';

const MAX_FARMS_SHOWN = 10;
const CAP_RULE = { ...DAILY_CAP, whole: true };

type Farm = Channels['farms'][number];

function TwilioForm({ twilio, onDone }: Pick<Channels, 'twilio'> & ServiceFormProps): ReactElement {
  const { t } = useLingui();
  return (
    <ServiceForm service="twilio" onDone={onDone}>
      <CodeField
        label="Account SID"
        name="account_sid"
        defaultValue={twilio?.account_sid}
        required
      />
      <FormRow>
        <CodeField
          label="Auth Token"
          name="auth_token"
          type="password"
          autoComplete="new-password"
          required
        />
        <CodeField
          label={t`Twilio number`}
          name="from"
          type="tel"
          placeholder="+1 415 555 0100"
          defaultValue={twilio?.from}
          required
        />
      </FormRow>
      <FormRow>
        <CodeField
          label={t`WhatsApp number (optional)`}
          name="whatsapp_from"
          type="tel"
          defaultValue={twilio?.whatsapp_from}
        />
        <CodeField
          label={t`WhatsApp template`}
          name="whatsapp_template"
          placeholder="HX…"
          hint={t`The id of an approved template with one variable. WhatsApp needs it to start a chat.`}
          defaultValue={twilio?.whatsapp_template}
        />
      </FormRow>
    </ServiceForm>
  );
}

function AllowanceDialog({ farm, onClose }: { farm: Farm; onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const { client, refresh } = useFarmStore();
  const action = useAction();
  const [text, setText] = useState(String(farm.allowance?.daily_cap ?? DAILY_CAP.usual));
  const cap = readNumber(text, CAP_RULE);

  function save(daily_cap: number | null): Promise<boolean> {
    return action.run(async () => {
      const path = `${CHANNELS_PATH}/twilio/farms/${farm.id}`;
      await client.request(path, { method: 'PUT', body: { daily_cap } });
      await refresh();
      onClose();
    });
  }

  return (
    <Dialog title={farm.name} onClose={onClose}>
      <Form onSubmit={() => cap !== null && save(cap)}>
        <NumberField
          label={t`Texts and calls a day`}
          hint={t`The farm is told when few are left, and when they are used up.`}
          rule={CAP_RULE}
          value={text}
          invalid={cap === null}
          onChange={setText}
        />
        <ActionError action={action} title={t`Error saving settings`} />
        <FormActions>
          {farm.allowance && <Button onClick={() => save(null)}>{t`Allow none`}</Button>}
          <SaveButton busy={action.busy} disabled={cap === null} />
        </FormActions>
      </Form>
    </Dialog>
  );
}

function FarmRow({ farm }: { farm: Farm }): ReactElement {
  const { t } = useLingui();
  const [isOpen, setOpen] = useState(false);
  const { used_today: used, daily_cap: cap } = farm.allowance ?? {};
  const note = (
    <>
      <bdi>{farm.owner}</bdi> · {cap ? t`Texts and calls today: ${used} of ${cap}` : t`Not allowed`}
    </>
  );
  return (
    <Target name={farm.name} note={note}>
      <Button onClick={() => setOpen(true)}>{cap ? t`Change the cap` : t`Allow`}</Button>
      {isOpen && <AllowanceDialog farm={farm} onClose={() => setOpen(false)} />}
    </Target>
  );
}

export function TwilioSection({ twilio, farms }: Channels): ReactElement {
  const { t, i18n } = useLingui();
  const [search, setSearch] = useState('');
  if (!twilio) return <TwilioForm twilio={null} />;
  const found = farms.filter(({ name, owner }) =>
    foldText(`${name} ${owner}`).includes(foldText(search)),
  );
  const more = found.length - MAX_FARMS_SHOWN;
  const pressNote = twilio.can_press
    ? t`A call is acknowledged by pressing 1.`
    : t`This server has no public address, so a call cannot be acknowledged by pressing 1.`;
  return (
    <div className="form">
      <ServiceRow
        service="twilio"
        name={twilio.from}
        note={twilio.problem ? reasonText(i18n, twilio.problem) : pressNote}
        isFailing={twilio.problem !== null}
        warning={t`No text or call will go to anyone until it is set up again.`}
        form={(onDone) => <TwilioForm twilio={twilio} onDone={onDone} />}
      />
      {farms.length > MAX_FARMS_SHOWN && (
        <TextField
          label={t`Find a farm`}
          type="search"
          hint={more > 0 && t`Not shown: ${more}`}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <ul className="target-list allowances">
        {found.slice(0, MAX_FARMS_SHOWN).map((farm) => (
          <FarmRow key={farm.id} farm={farm} />
        ))}
      </ul>
    </div>
  );
}
