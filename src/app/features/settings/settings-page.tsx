import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect } from 'react';
import { Only } from '../../base/may';
import { Page } from '../../kit/page/page';
import { SETTINGS_SECTIONS } from './sections';
import '../../../ui/card.css';
import './settings-page.css';

export function SettingsPage(): ReactElement {
  const { t, i18n } = useLingui();
  // The browser looked for the section before this screen was loaded.
  useEffect(() => {
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, []);

  return (
    <Page title={t`Settings`}>
      {SETTINGS_SECTIONS.map(({ id, title, description, may, component: Section }) => (
        <Only key={id} may={may}>
          <section id={id} className="settings-section" aria-labelledby={`${id}-title`}>
            <div className="settings-section-heading">
              <h2 id={`${id}-title`} className="card-title">
                {i18n._(title)}
              </h2>
              <p>{i18n._(description)}</p>
            </div>
            <div className="card">
              <Section />
            </div>
          </section>
        </Only>
      ))}
    </Page>
  );
}
