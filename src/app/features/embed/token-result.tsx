import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Button } from '../../../ui/button';
import { useLanguage } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Tabs } from '../../../ui/tabs';
import { writeSnippet } from '../../../widgets/snippets/snippet';
import { CopyField } from '../../kit/fields/copy-field';
import { AddressField, useServerAddress } from '../../kit/fields/server-address';
import { FormActions } from '../../kit/forms/form';
import { type EmbedChoice, elementsOf } from './embed-choice';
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

function EmbedCode({ made, choice, allHouses }: Omit<TokenResultProps, 'onAgain'>): ReactElement {
  const { t } = useLingui();
  const [format, setFormat] = useState<'html' | 'frame' | 'gallery'>('html');
  const { token, houses, frame_url: frameUrl = '' } = made;
  const { tag, language, theme } = choice;
  const ownLanguage = useLanguage();
  // A frame cannot see the language of the page around it.
  const pageLanguage = format === 'frame' ? ownLanguage : undefined;
  const lang = language === 'page' ? pageLanguage : language;
  const elements = elementsOf({ ...choice, houses }, allHouses);
  const gallery = `/widgets/#token=${token}`;
  const labels = {
    html: t`Paste this into the page`,
    frame: t`For a site that allows only frames. The last line fits their height, and may be left out.`,
    gallery: t`For the partner's developer: every widget live, with its code`,
  };
  const textFor = (server: string): string =>
    format === 'gallery'
      ? server + gallery
      : writeSnippet(format, { tag, elements, lang, theme, server, token, frameUrl });
  return (
    <Tabs
      label={t`Get the code`}
      tabs={[
        { value: 'html', label: 'HTML' },
        { value: 'frame', label: t`Frame` },
        { value: 'gallery', label: t`Gallery` },
      ]}
      value={format}
      onChange={setFormat}
    >
      <AddressField label={labels[format]} text={textFor} />
      {format === 'gallery' && (
        <a href={gallery} target="_blank" rel="noreferrer">{t`Open the gallery`}</a>
      )}
    </Tabs>
  );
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
        <EmbedCode {...{ made, choice, allHouses }} />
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
