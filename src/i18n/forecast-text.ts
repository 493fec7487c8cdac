import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { Forecast } from '../domain/api/houses';
import { MIN_FORECAST_MINUTES } from '../domain/codes/alarm-kinds';
import { MINUTE_MS } from '../domain/time/durations';
import { durationText } from './age-text';
import { quantityText } from './metric-text';
import { formatNumber } from './numbers';

/** "30 °C in about 12 minutes". */
export function forecastText(i18n: I18n, forecast: Forecast): string {
  const limit = quantityText(i18n, 'temperature', formatNumber(forecast.limit));
  const duration = durationText(i18n, forecast.minutes * MINUTE_MS);
  return forecast.minutes > MIN_FORECAST_MINUTES
    ? i18n._(msg`${limit} in about ${duration}`)
    : i18n._(msg`${limit} within ${duration}`);
}
