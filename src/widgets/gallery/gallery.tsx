import { useLingui } from '@lingui/react/macro';
import { createElement, type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { OwnToken } from '../../domain/api/access-tokens';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../i18n/language';
import { readErrorText } from '../../i18n/problem-text';
import type { FarmHouse, FarmState } from '../../store/client-types';
import { createApiClient } from '../../store/http/api-client';
import { Select } from '../../ui/select';
import { TextField } from '../../ui/text-field';
import type { ThemeChoice } from '../../ui/theme';
import { ThemeField, WIDGET_NAMES } from '../snippets/widget-choices';
import { PROVIDER_TAG, WIDGET_TAGS } from '../views/element-table';
import { describeElement } from './element-docs';
import { ElementSection, Reference } from './element-section';
import { START, TOPICS } from './guide';
import { Prose, Section } from './page-parts';
import { TopicSection } from './topic-section';

export interface Settings {
  token: string;
  lang: Language;
  theme: ThemeChoice;
}

interface GalleryProps {
  settings: Settings;
  onChange: (change: Partial<Settings>) => void;
}

function useOwnToken(token: string): OwnToken | null {
  const [own, setOwn] = useState<OwnToken | null>(null);
  useEffect(() => {
    setOwn(null);
    const client = createApiClient({ server: '', token: () => token });
    // The provider tells of a token that is refused.
    client.request<OwnToken>('/access-tokens/self').then(setOwn, () => null);
    return client.cancelAll;
  }, [token]);
  return own;
}

interface ToolbarProps extends GalleryProps {
  state: FarmState | null;
  origins: string[] | null | undefined;
}

function Toolbar({ settings, onChange, state, origins }: ToolbarProps): ReactElement {
  const { t, i18n } = useLingui();
  const sites = origins?.join(' ');
  const reach = sites ? t`It works on: ${sites}` : t`It works on any website.`;
  const failure = state?.error && readErrorText(i18n, { code: state.error });
  return (
    <div className="gallery-toolbar">
      <TextField
        label={t`Embed token`}
        dir="ltr"
        placeholder="fct_…"
        autoComplete="off"
        spellCheck={false}
        value={settings.token}
        hint={origins !== undefined ? reach : t`From the Embed page of the farm's app.`}
        error={state?.link === 'refused' ? t`The server does not know this token.` : failure}
        onChange={({ target }) => onChange({ token: target.value.trim() })}
      />
      <Select
        label={t`Language`}
        value={settings.lang}
        options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
        onChange={(lang) => onChange({ lang })}
      />
      <ThemeField value={settings.theme} onChange={(theme) => onChange({ theme })} />
    </div>
  );
}

/** It goes there without the browser's help, since the address's fragment holds the token. */
function Jump({ to, children }: { to: string; children: ReactNode }): ReactElement {
  function go(): void {
    const heading = document.getElementById(to);
    heading?.scrollIntoView();
    heading?.focus({ preventScroll: true });
  }
  return (
    <button type="button" onClick={go}>
      {children}
    </button>
  );
}

function Contents(): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <nav className="gallery-contents" aria-label={t`Contents`}>
      <Jump to={START.id}>{i18n._(START.title)}</Jump>
      <strong>{t`Elements`}</strong>
      {WIDGET_TAGS.map((tag) => (
        <Jump key={tag} to={tag}>
          {i18n._(WIDGET_NAMES[tag])}
        </Jump>
      ))}
      <Jump to={PROVIDER_TAG}>{t`Provider`}</Jump>
      <strong>{t`Guide`}</strong>
      {TOPICS.map(({ id, title }) => (
        <Jump key={id} to={id}>
          {i18n._(title)}
        </Jump>
      ))}
    </nav>
  );
}

function ProviderSection(): ReactElement {
  const { t } = useLingui();
  const element = describeElement(PROVIDER_TAG);
  const title = (
    <>
      {t`Provider`} <code dir="ltr">{`<${PROVIDER_TAG}>`}</code>
    </>
  );
  return (
    <Section id={PROVIDER_TAG} title={title}>
      <p>
        <Prose text={element.description} />
      </p>
      <Reference element={element} />
    </Section>
  );
}

/** It uses the elements as any partner's page does. */
export function Gallery({ settings, onChange }: GalleryProps): ReactElement {
  const { t } = useLingui();
  const { token, lang, theme } = settings;
  const [heard, setHeard] = useState<FarmState | null>(null);
  const state = token ? heard : null;
  const own = useOwnToken(token);
  // The examples start on the first, which should not be a weather mast or a pump room.
  const rank = ({ values }: FarmHouse): number => (values.temperature ? 0 : 1);
  const houses = state?.summary?.houses.slice().sort((a, b) => rank(a) - rank(b)) ?? null;
  const sample = {
    server: own ? own.frame_url.replace(/\/widgets\/frame.*/, '') : location.origin,
    // What the server has not called an embed token may be a secret, and stays out of the code.
    token: own ? token : 'TOKEN',
    frameUrl: own?.frame_url ?? 'FRAME_URL',
    houseId: houses?.[0]?.id ?? 'HOUSE_ID',
  };
  const common = { ...sample, lang, theme };
  const farmName = state?.summary?.farm.name || t`All houses`;
  const provider = {
    token,
    theme,
    'onfarm-summary': ({ detail }: CustomEvent<FarmState>) => setHeard(detail),
  };
  return (
    <>
      <header className="gallery-header">
        <h1>{t`Farm Climate widgets`}</h1>
        <p className="gallery-muted">{t`A farm's live values in your own site, from one number to a whole dashboard.`}</p>
        <Toolbar {...{ settings, onChange, state }} origins={own?.origins} />
      </header>
      <Contents />
      <main>
        <TopicSection topic={START} sample={sample} />
        {createElement(
          PROVIDER_TAG,
          provider,
          WIDGET_TAGS.map((tag) => (
            <ElementSection key={tag} {...{ tag, houses, farmName, common }} />
          )),
        )}
        <ProviderSection />
        {TOPICS.map((topic) => (
          <TopicSection key={topic.id} topic={topic} sample={sample} />
        ))}
      </main>
    </>
  );
}
