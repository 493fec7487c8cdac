import { useLingui } from '@lingui/react/macro';
import { TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { forecastText } from '../../i18n/forecast-text';
import { Badge } from '../../ui/badge';

/** "30 °C in about 12 minutes", while a house is heading steadily for a limit. */
export function ForecastNote({ house }: { house: ShownHouse }): ReactElement | null {
  const { i18n } = useLingui();
  const { forecast } = house;
  if (!forecast) return null;
  return (
    <Badge tone="warn" icon={forecast.side === 'high' ? TrendingUp : TrendingDown}>
      {forecastText(i18n, forecast)}
    </Badge>
  );
}
