import type { I18n } from '@lingui/core';
import { I18nProvider } from '@lingui/react';
import { computed } from '@preact/signals-react';
import { type ReactElement, type ReactNode, useMemo } from 'react';
import { languageOf } from '../i18n/create-i18n';
import { createFormats } from '../i18n/formats';
import { type Direction, directionOf } from '../i18n/language';
import type { FarmStore } from '../store/farm-store';
import { classNames } from './class-names';
import { FarmContext } from './farm-context';
import { type ThemeChoice, useResolvedTheme } from './theme';
import './tokens.css';
import './farm-root.css';

interface FarmRootProps {
  /** Null where nobody is signed in. */
  store: FarmStore | null;
  i18n: I18n;
  theme: ThemeChoice;
  /** The language's own unless set. */
  direction?: Direction;
  className?: string;
  children?: ReactNode;
}

/** Gives all below it a store, a language, a direction and the design tokens. */
export function FarmRoot(props: FarmRootProps): ReactElement {
  const { store, i18n, className, children } = props;
  const language = languageOf(i18n);
  const theme = useResolvedTheme(props.theme);

  const context = useMemo(() => {
    // Computed lazily, so that a root whose children show no data does not start the polling.
    const timeZone = computed(() => store?.summary.value.data?.farm.timezone);
    const formats = computed(() => createFormats(language, timeZone.value));
    return { store, language, theme, formats };
  }, [store, language, theme]);

  return (
    <I18nProvider i18n={i18n}>
      <FarmContext value={context}>
        <div
          className={classNames('farm-root', className)}
          lang={language}
          dir={props.direction ?? directionOf(language)}
          data-theme={theme}
        >
          {children}
        </div>
      </FarmContext>
    </I18nProvider>
  );
}
