import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { LimitName } from '../../../../domain/metrics/limits';

export const LIMIT_LABELS: Record<LimitName, MessageDescriptor> = {
  temperatureHigh: msg`Temperature High`,
  temperatureLow: msg`Temperature Low`,
  humidityHigh: msg`Humidity High`,
  humidityLow: msg`Humidity Low`,
  co2High: msg`CO2 High`,
  ammoniaHigh: msg`Ammonia High`,
  ammoniaWarning: msg`Ammonia Warning`,
};
