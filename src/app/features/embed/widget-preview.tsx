import type { I18n } from '@lingui/core';
import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect, useState } from 'react';
import { loadAppMessages } from '../../../i18n/app-messages';
import { createI18n } from '../../../i18n/create-i18n';
import { useFarmStore } from '../../../ui/farm-context';
import { FarmRoot } from '../../../ui/farm-root';
import { AlertList } from '../../../widgets/alert-list/alert-list';
import { Chart } from '../../../widgets/chart/chart';
import { DataTable } from '../../../widgets/data-table/data-table';
import { DeviceCard } from '../../../widgets/device-card/device-card';
import { HealthCard } from '../../../widgets/health-card/health-card';
import { type EmbedChoice, subjectOf, widgetHouses } from './snippet';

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

function Widget({ choice, house }: { choice: EmbedChoice; house?: string }): ReactElement {
  const subject = subjectOf(house);
  switch (choice.widget) {
    case 'device-card':
      return <DeviceCard {...subject} />;
    case 'health-card':
      return <HealthCard deviceId={house ?? ''} />;
    case 'alerts':
      return <AlertList {...subject} />;
    case 'data-table':
      return <DataTable houseId={subject.houseId} view={{ device: subject.deviceId ?? '' }} />;
    case 'chart':
      return <Chart {...subject} sensor={choice.sensor} range={choice.range} controls={false} />;
  }
}

interface WidgetPreviewProps {
  choice: EmbedChoice;
  allHouses: string[];
}

/** The components that the elements wrap, on the app's own store. */
export function WidgetPreview({ choice, allHouses }: WidgetPreviewProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const i18n = usePreviewLanguage(choice.language);
  const houses = widgetHouses(choice, allHouses);
  const total = houses.length;
  return (
    <>
      {total > MAX_PREVIEWED && (
        <p className="field-note embed-preview-note">{t`Houses shown here: ${MAX_PREVIEWED} of ${total}. The code has them all.`}</p>
      )}
      <FarmRoot className="embed-preview" store={store} i18n={i18n} theme={choice.theme}>
        {houses.slice(0, MAX_PREVIEWED).map((house) => (
          <div key={house ?? ''} data-widget={choice.widget}>
            <Widget choice={choice} house={house} />
          </div>
        ))}
      </FarmRoot>
    </>
  );
}
