import { useLingui } from '@lingui/react/macro';
import { type ReactElement, Suspense, useEffect } from 'react';
import { Spinner } from '../../ui/spinner';
import { useMay } from '../session/may';
import { Page } from '../shell/page';
import { SETTINGS_SECTIONS } from './sections';
import '../../ui/card.css';
import './settings-page.css';

export function SettingsPage(): ReactElement {
  const { t, i18n } = useLingui();
  const may = useMay();
  const sections = SETTINGS_SECTIONS.filter((section) => !section.may || may(section.may));
  // The browser looked for the section before this screen was loaded.
  useEffect(() => {
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, []);

  return (
    <Page title={t`Settings`}>
      {sections.map(({ id, title, description, component: Section }) => (
        <section key={id} id={id} className="settings-section" aria-labelledby={`${id}-title`}>
          <div className="settings-section-heading">
            <h2 id={`${id}-title`} className="card-title">
              {i18n._(title)}
            </h2>
            <p>{i18n._(description)}</p>
          </div>
          <div className="card">
            <Suspense fallback={<Spinner />}>
              <Section />
            </Suspense>
          </div>
        </section>
      ))}
    </Page>
  );
}
