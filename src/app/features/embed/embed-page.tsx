import { useLingui } from '@lingui/react/macro';
import { House } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { AccessToken } from '../../../domain/api/access-tokens';
import type { Summary } from '../../../domain/api/summary';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../i18n/language';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import {
  AttributeFields,
  firstAttributes,
  ThemeField,
  WIDGET_NAMES,
} from '../../../widgets/snippets/widget-choices';
import { WIDGET_TAGS } from '../../../widgets/views/element-table';
import { HousePicker } from '../../kit/fields/house-picker';
import { FormRow } from '../../kit/forms/form';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { type EmbedChoice, elementsOf, embedIdOf } from './embed-choice';
import { type MadeToken, TokenForm } from './token-form';
import { TokenList } from './token-list';
import { TokenResult } from './token-result';
import { WidgetPreview } from './widget-preview';
import './embed-page.css';

interface WidgetChoicesProps {
  choice: EmbedChoice;
  onChange: (change: Partial<EmbedChoice>) => void;
}

function WidgetChoices({ choice, onChange }: WidgetChoicesProps): ReactElement {
  const { t, i18n } = useLingui();
  const { tag, attributes } = choice;
  return (
    <div className="form">
      <Select
        label={t`Widget`}
        value={tag}
        options={WIDGET_TAGS.map((value) => ({ value, label: i18n._(WIDGET_NAMES[value]) }))}
        onChange={(next) => onChange({ tag: next, attributes: firstAttributes(next) })}
      />
      <div className="embed-attributes">
        <AttributeFields
          tag={tag}
          value={attributes}
          onChange={(next) => onChange({ attributes: next })}
        />
      </div>
      <HousePicker value={choice.houses} onChange={(houses) => onChange({ houses })} />
      <FormRow>
        <Select<EmbedChoice['language']>
          label={t`Language`}
          value={choice.language}
          options={[
            { value: 'page', label: t`As the page` },
            ...LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] })),
          ]}
          onChange={(language) => onChange({ language })}
        />
        <ThemeField value={choice.theme} onChange={(theme) => onChange({ theme })} />
      </FormRow>
    </div>
  );
}

const FIRST_CHOICE: EmbedChoice = {
  tag: 'farm-device-card',
  attributes: {},
  houses: null,
  language: 'page',
  theme: 'light',
};

interface BuilderProps {
  summary: Summary;
  tokens: AccessToken[] | undefined;
}

function Builder({ summary, tokens }: BuilderProps): ReactElement {
  const { t } = useLingui();
  const [picked, setPicked] = useState(FIRST_CHOICE);
  const idsOf = (houses: Summary['houses']): string[] => houses.flatMap(embedIdOf);
  const allHouses = idsOf(summary.houses);
  const choice = {
    ...picked,
    houses: picked.houses && idsOf(summary.houses.filter(({ id }) => picked.houses?.includes(id))),
  };
  const [made, setMade] = useState<MadeToken | null>(null);
  const isRevoked = tokens?.every(({ id }) => id !== made?.id);
  return (
    <div className="embed-builder">
      <Card title={t`Choose what to show`}>
        <WidgetChoices choice={picked} onChange={(change) => setPicked({ ...picked, ...change })} />
      </Card>
      <Card title={t`Preview`} className="embed-preview-card">
        {elementsOf(choice, allHouses).length > 0 ? (
          <WidgetPreview choice={choice} allHouses={allHouses} />
        ) : (
          <StateMessage icon={House} title={t`There is no house to show`} />
        )}
      </Card>
      <Card title={t`Get the code`}>
        {made && !isRevoked ? (
          <TokenResult {...{ made, choice, allHouses }} onAgain={() => setMade(null)} />
        ) : (
          <TokenForm
            houses={picked.houses}
            onMade={(token) => setMade({ ...token, houses: choice.houses })}
          />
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
        {(summary) => (
          <Builder summary={summary} tokens={list.error ? undefined : list.data?.tokens} />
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
