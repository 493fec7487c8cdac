import { msg } from '@lingui/core/macro';
import { createRoot } from 'react-dom/client';
import { type Catalog, createI18n, loadCatalogs } from '../../i18n/create-i18n';
import { DEFAULT_LANGUAGE, directionOf, matchLanguage } from '../../i18n/language';
import { FarmRoot } from '../../ui/farm-root';
import { THEME_CHOICES } from '../../ui/theme';
import { Gallery, type Settings } from './gallery';
import '../../ui/font.css';
import './gallery.css';

const loadMessages = loadCatalogs(
  import.meta.glob<Catalog>('../../i18n/catalogs/{shared,snippets,gallery}.*.po'),
);

/** They are kept in the address's fragment, so that a link to the gallery carries them. */
function readSettings(): Settings {
  const link = new URLSearchParams(location.hash.slice(1));
  return {
    token: link.get('token') ?? '',
    lang: matchLanguage(link.get('lang') ?? navigator.language) ?? DEFAULT_LANGUAGE,
    theme: THEME_CHOICES.find((theme) => theme === link.get('theme')) ?? 'light',
  };
}

async function start(container: HTMLElement): Promise<void> {
  const script = `${import.meta.env.BASE_URL}farm-widgets.js`;
  const [en, ar] = await Promise.all([
    loadMessages('en'),
    loadMessages('ar'),
    import(/* @vite-ignore */ script),
  ]);
  const speakers = { en: createI18n('en', en), ar: createI18n('ar', ar) };
  const root = createRoot(container);

  function show(settings: Settings): void {
    const { lang, theme } = settings;
    const i18n = speakers[lang];
    Object.assign(document.documentElement, { lang, dir: directionOf(lang) });
    document.title = i18n._(msg`Farm Climate widgets`);
    const onChange = (change: Partial<Settings>): void => {
      const next = { ...settings, ...change };
      history.replaceState(null, '', `#${new URLSearchParams(next)}`);
      show(next);
    };
    root.render(
      <FarmRoot className="gallery" store={null} i18n={i18n} theme={theme}>
        <Gallery settings={settings} onChange={onChange} />
      </FarmRoot>,
    );
  }

  addEventListener('hashchange', () => show(readSettings()));
  show(readSettings());
}

const container = document.getElementById('root');
if (container) void start(container);
