import { useLingui } from '@lingui/react/macro';
import { KeyRound } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { IssuedToken, NewAccessToken } from '../../../domain/api/access-tokens';
import { DAY_MS, SECOND_MS } from '../../../domain/time/durations';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { devicesFor } from '../../kit/fields/house-picker';
import { Form, FormActions, FormRow } from '../../kit/forms/form';

interface TypedOrigins {
  origins: string[];
  /** The first entry that is no website. */
  unreadable: string | undefined;
}

function originOf(site: string): string | null {
  try {
    const url = new URL(site.includes('://') ? site : `https://${site}`);
    return /^https?:$/.test(url.protocol) && !/[*%]/.test(url.host) ? url.origin : null;
  } catch {
    return null;
  }
}

/** People paste whole addresses and leave out `https://`. Only the origin of each counts. */
export function readOrigins(text: string): TypedOrigins {
  const sites = text.split(/[\s,;،]+/).filter(Boolean);
  return {
    origins: [...new Set(sites.flatMap((site) => originOf(site) ?? []))],
    unreadable: sites.find((site) => !originOf(site)),
  };
}

export interface MadeToken extends IssuedToken {
  kind: 'embed' | 'issuer';
  houses: string[] | null;
}

interface TokenFormProps {
  houses: string[] | null;
  onMade: (token: MadeToken) => void;
}

export function TokenForm({ houses, onMade }: TokenFormProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const [kind, setKind] = useState<MadeToken['kind']>('embed');
  const [days, setDays] = useState('');
  const [badSite, setBadSite] = useState<string>();

  async function submit(fields: FormData): Promise<void> {
    const { origins, unreadable } = readOrigins(String(fields.get('sites')));
    setBadSite(unreadable);
    if (unreadable) return;
    const body: NewAccessToken = {
      name: String(fields.get('name')),
      kind,
      devices: houses ? devicesFor(store.summary.peek().data?.houses ?? [], houses) : undefined,
      origins: origins.length > 0 ? origins : undefined,
      expires_in: days ? (Number(days) * DAY_MS) / SECOND_MS : undefined,
    };
    await action.run(async () => {
      const options = { method: 'POST', body } as const;
      const issued = await store.client.request<IssuedToken>('/access-tokens', options);
      await store.refresh();
      onMade({ ...issued, kind, houses });
    });
  }

  return (
    <Form onSubmit={submit}>
      <TextField name="name" label={t`Partner's name`} required maxLength={200} />
      <TextField
        name="sites"
        label={t`Allowed websites`}
        dir="ltr"
        placeholder="https://portal.example.com"
        hint={t`Separate them with spaces, or leave it empty for any. Browsers obey this list, but it keeps no secret: anyone who sees the page can copy its token.`}
        error={badSite && t`“${badSite}” is not a website's address.`}
      />
      <FormRow>
        <Select
          label={t`Used by`}
          value={kind}
          options={[
            { value: 'embed', label: t`A web page` },
            { value: 'issuer', label: t`A partner's server` },
          ]}
          onChange={setKind}
        />
        <Select
          label={t`Expires`}
          value={days}
          options={[
            { value: '', label: t`When revoked` },
            { value: '30', label: t`In 30 days` },
            { value: '365', label: t`In a year` },
          ]}
          onChange={setDays}
        />
      </FormRow>
      <ActionError action={action} title={t`Failed to make the token`} />
      <FormActions>
        <Button
          type="submit"
          variant="primary"
          icon={KeyRound}
          busy={action.busy}
          disabled={houses?.length === 0}
        >
          {t`Make the code`}
        </Button>
      </FormActions>
    </Form>
  );
}
