import { useLingui } from '@lingui/react/macro';
import { Ban, KeyRound } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { AccessToken } from '../../../domain/api/access-tokens';
import { Age } from '../../../ui/age';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { Table } from '../../../ui/table';
import { ConfirmDialog } from '../../kit/dialogs/dialog';
import { housesWith } from '../../kit/fields/house-picker';
import '../../kit/page/stacked-table.css';

function Expiry({ at }: { at: number }): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  if (at <= useFarmStore().now.value) return <Badge tone="warn">{t`Expired`}</Badge>;
  return <>{formats.dateTime(at)}</>;
}

function TokenRow({ token, onRevoke }: { token: AccessToken; onRevoke: () => void }): ReactElement {
  const { t } = useLingui();
  const { name, kind, devices, origins, expires_at, last_used_at } = token;
  const all = useFarmStore().summary.value.data?.houses ?? [];
  const houses = devices && housesWith(all, devices).map((house) => house.name);
  return (
    <tr>
      <th scope="row">
        <bdi>{name}</bdi> {kind === 'issuer' && <Badge tone="accent">{t`Issuer`}</Badge>}
      </th>
      <td data-label={t`Houses`}>{houses ? <bdi>{houses.join(', ')}</bdi> : t`All houses`}</td>
      <td data-label={t`Allowed websites`}>
        {origins ? <bdi>{origins.join(', ')}</bdi> : t`Any website`}
      </td>
      <td data-label={t`Expires`}>
        {expires_at ? <Expiry at={Date.parse(expires_at)} /> : t`When revoked`}
      </td>
      <td data-label={t`Last used`}>{last_used_at ? <Age since={last_used_at} /> : t`Never`}</td>
      <td>
        <Button icon={Ban} aria-label={t`Revoke ${name}`} onClick={onRevoke}>{t`Revoke`}</Button>
      </td>
    </tr>
  );
}

export function TokenList({ tokens }: { tokens: AccessToken[] }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const [revoking, setRevoking] = useState<AccessToken | null>(null);
  if (tokens.length === 0)
    return <StateMessage icon={KeyRound} title={t`No partner has a token`} />;

  async function revoke({ id }: AccessToken): Promise<void> {
    await store.client.request(`/access-tokens/${id}`, { method: 'DELETE' });
    await store.refresh();
  }

  const name = revoking?.name ?? '';
  return (
    <>
      <Table
        label={t`Partners' tokens`}
        headings={[t`Name`, t`Houses`, t`Allowed websites`, t`Expires`, t`Last used`, t`Actions`]}
      >
        <tbody className="stacked-rows">
          {tokens.map((token) => (
            <TokenRow key={token.id} token={token} onRevoke={() => setRevoking(token)} />
          ))}
        </tbody>
      </Table>
      {revoking && (
        <ConfirmDialog
          title={t`Revoke ${name}`}
          confirmLabel={t`Revoke`}
          failureTitle={t`Failed to revoke the token`}
          onConfirm={() => revoke(revoking)}
          onClose={() => setRevoking(null)}
        >
          <p>{t`Every widget that uses this token, or one made from it, goes empty at once.`}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
