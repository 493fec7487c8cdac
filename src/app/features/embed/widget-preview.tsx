import type { I18n } from '@lingui/core';
import { useLingui } from '@lingui/react/macro';
import { type ComponentType, type ReactElement, useEffect, useMemo, useState } from 'react';
import { loadAppMessages } from '../../../i18n/app-messages';
import { createI18n } from '../../../i18n/create-i18n';
import { lazyPart } from '../../../ui/failure-boundary';
import { useFarmStore } from '../../../ui/farm-context';
import { FarmRoot } from '../../../ui/farm-root';
import { CARD_VIEWS } from '../../../widgets/views/card-views';
import { isInline } from '../../../widgets/views/element-table';
import { INLINE_VIEWS } from '../../../widgets/views/inline-views';
import { ScreenBoundary } from '../../kit/page/screen-boundary';
import { type EmbedChoice, elementsOf } from './embed-choice';

/** Enough to show the look, without drawing sixty charts. */
const MAX_PREVIEWED = 3;

/** The app's own language stands in for the partner's page, and until the chosen one arrives. */
function usePreviewLanguage(language: EmbedChoice['language']): I18n {
  const { i18n } = useLingui();
  const [chosen, setChosen] = useState(i18n);
  useEffect(() => {
    if (language === 'page') return;
    loadAppMessages(language).then(
      (messages) => setChosen(createI18n(language, messages)),
      () => setChosen(i18n),
    );
  }, [language, i18n]);
  return chosen.locale === language ? chosen : i18n;
}

interface WidgetPreviewProps {
  choice: EmbedChoice;
  allHouses: string[];
}

/** The views that the elements wrap, on the app's own store. */
export function WidgetPreview({ choice, allHouses }: WidgetPreviewProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const i18n = usePreviewLanguage(choice.language);
  const { tag } = choice;
  const View: ComponentType = useMemo(
    () => (isInline(tag) ? lazyPart<object>(INLINE_VIEWS[tag]) : CARD_VIEWS[tag]),
    [tag],
  );
  const elements = elementsOf(choice, allHouses);
  const total = elements.length;
  return (
    <>
      {total > MAX_PREVIEWED && (
        <p className="field-note embed-preview-note">{t`Houses shown here: ${MAX_PREVIEWED} of ${total}. The code has them all.`}</p>
      )}
      <FarmRoot className="embed-preview" store={store} i18n={i18n} theme={choice.theme}>
        <ScreenBoundary isPart>
          {elements.slice(0, MAX_PREVIEWED).map((attributes) => (
            <div key={String(attributes.houseId ?? attributes.deviceId)} data-widget={tag}>
              <View {...attributes} />
            </div>
          ))}
        </ScreenBoundary>
      </FarmRoot>
    </>
  );
}
