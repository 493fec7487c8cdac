import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { CopyField } from '../../kit/fields/copy-field';
import { AddressField, useServerAddress } from '../../kit/fields/server-address';
import { FormActions } from '../../kit/forms/form';
import { type EmbedChoice, snippet } from './snippet';
import type { MadeToken } from './token-form';

interface TokenResultProps {
  made: MadeToken;
  choice: EmbedChoice;
  allHouses: string[];
  onAgain: () => void;
}

function issuerCommand(server: string, token: string): string {
  return [
    `curl ${server}/api/access-tokens`,
    `-H 'Authorization: Bearer ${token}'`,
    `-H 'Content-Type: application/json'`,
    `-d '{"name": "Visitor", "kind": "embed", "expires_in": 900}'`,
  ].join(' \\\n  ');
}

export function TokenResult({ made, choice, allHouses, onAgain }: TokenResultProps): ReactElement {
  const { t } = useLingui();
  const { token, kind, houses } = made;
  const isPlainHttp = useServerAddress()?.startsWith('http:');
  const isSameReach = JSON.stringify(houses) === JSON.stringify(choice.houses);
  return (
    <div className="form">
      <Notice role="note">{t`Copy it now: the token is not shown again.`}</Notice>
      {kind === 'embed' ? (
        <AddressField
          label={t`Paste this into the page`}
          text={(server) => snippet({ ...choice, houses }, { server, token, allHouses })}
        />
      ) : (
        <>
          <CopyField label={t`Issuer token: keep it on the server`} text={token} />
          <AddressField
            label={t`The server makes each visitor a short-lived token`}
            text={(server) => issuerCommand(server, token)}
          />
        </>
      )}
      {isPlainHttp && (
        <Notice tone="warn">{t`This server's address is not HTTPS, so a website on HTTPS cannot load from it.`}</Notice>
      )}
      {!isSameReach && (
        <Notice tone="warn">{t`This token is for the houses chosen before. Make another for the new choice.`}</Notice>
      )}
      <FormActions>
        <Button onClick={onAgain}>{t`Make another`}</Button>
      </FormActions>
    </div>
  );
}
