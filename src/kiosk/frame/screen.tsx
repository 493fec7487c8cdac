import type { I18n } from '@lingui/core';
import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import type { DisplaySettings } from '../../domain/api/displays';
import { SECOND_MS } from '../../domain/time/durations';
import {
  type Catalog,
  createI18n,
  type LoadMessages,
  languageOf,
  loadCatalogs,
} from '../../i18n/create-i18n';
import { directionOf, type Language } from '../../i18n/language';
import type { FarmStore } from '../../store/farm-store';
import { FarmRoot } from '../../ui/farm-root';
import '../../ui/font.css';
import './screen.css';

const loadKioskMessages: LoadMessages = loadCatalogs(
  import.meta.glob<Catalog>('../../i18n/catalogs/{shared,chart,health,advice,farms,kiosk}.*.po'),
);

const RETRY_MS = 5 * SECOND_MS;

interface ScreenProps {
  store: FarmStore | null;
  language: Language;
  settings: Pick<DisplaySettings, 'theme'>;
  children: ReactNode;
}

/** The wanted language once it has loaded, and until then any that has. */
function useWords(language: Language): I18n | undefined {
  const [loaded, setLoaded] = useState<Partial<Record<Language, I18n>>>({});
  const isLoaded = language in loaded;
  useEffect(() => {
    if (isLoaded) return;
    const load = (): void =>
      void loadKioskMessages(language).then(
        (messages) => setLoaded((all) => ({ [language]: createI18n(language, messages), ...all })),
        () => {},
      );
    load();
    const retry = setInterval(load, RETRY_MS);
    return () => clearInterval(retry);
  }, [language, isLoaded]);
  return loaded[language] ?? Object.values(loaded)[0];
}

/** The whole screen, in a language and a theme. */
export function Screen({ store, language, settings, children }: ScreenProps): ReactElement {
  const i18n = useWords(language);
  useLayoutEffect(() => {
    if (!i18n) return;
    document.documentElement.lang = languageOf(i18n);
    document.documentElement.dir = directionOf(languageOf(i18n));
  }, [i18n]);

  if (!i18n) return <p className="kiosk-starting">Farm Climate</p>;
  return (
    <FarmRoot store={store} i18n={i18n} theme={settings.theme} className="kiosk">
      {children}
    </FarmRoot>
  );
}
