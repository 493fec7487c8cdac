import { useLingui } from '@lingui/react/macro';
import { House } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { AccessToken } from '../../../domain/api/access-tokens';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { SimulatedBadge } from '../../../ui/simulated-badge';
import { StateMessage } from '../../../ui/state-message';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { type EmbedChoice, widgetHouses } from './snippet';
import { type MadeToken, TokenForm } from './token-form';
import { TokenList } from './token-list';
import { TokenResult } from './token-result';
import { WidgetChoices } from './widget-choices';
import { WidgetPreview } from './widget-preview';
import './embed-page.css';

const FIRST_CHOICE: EmbedChoice = {
  widget: 'device-card',
  houses: null,
  language: 'page',
  theme: 'light',
  sensor: 'temperature',
  range: '24h',
};

interface BuilderProps {
  allHouses: string[];
  tokens: AccessToken[] | undefined;
}

function Builder({ allHouses, tokens }: BuilderProps): ReactElement {
  const { t } = useLingui();
  const [choice, setChoice] = useState(FIRST_CHOICE);
  const [made, setMade] = useState<MadeToken | null>(null);
  const isRevoked = tokens?.every(({ id }) => id !== made?.id);
  return (
    <div className="embed-builder">
      <Card title={t`Choose what to show`}>
        <WidgetChoices choice={choice} onChange={(change) => setChoice({ ...choice, ...change })} />
      </Card>
      <Card title={t`Preview`} className="embed-preview-card">
        {widgetHouses(choice, allHouses).length > 0 ? (
          <WidgetPreview choice={choice} allHouses={allHouses} />
        ) : (
          <StateMessage icon={House} title={t`There is no house to show`} />
        )}
      </Card>
      <Card title={t`Get the code`}>
        {made && !isRevoked ? (
          <TokenResult {...{ made, choice, allHouses }} onAgain={() => setMade(null)} />
        ) : (
          <TokenForm houses={choice.houses} onMade={setMade} />
        )}
      </Card>
    </div>
  );
}

export function EmbedPage(): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const list = store.resource<{ tokens: AccessToken[] }>('/access-tokens').value;
  return (
    <Page
      title={t`Embed`}
      details={
        <>
          {t`Show live values on a partner's website. It can only look.`}
          <SimulatedBadge />
        </>
      }
    >
      <Loaded resource={store.summary.value} failureTitle={t`Failed to load devices`}>
        {({ latest_readings }) => (
          <Builder
            allHouses={latest_readings.map((house) => house.device_id)}
            tokens={list.error ? undefined : list.data?.tokens}
          />
        )}
      </Loaded>
      <Card title={t`Partners' tokens`} className="embed-tokens">
        <Loaded resource={list} failureTitle={t`Failed to load the tokens`}>
          {({ tokens }) => <TokenList tokens={tokens.filter(({ kind }) => kind !== 'display')} />}
        </Loaded>
      </Card>
    </Page>
  );
}
