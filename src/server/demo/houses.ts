import type { DeviceSettingsChange } from '../../domain/api/settings';

export type Trouble = 'runs hot now and then' | 'has a failed CO2 sensor' | 'goes silent at times';

export interface House {
  deviceId: string;
  name: string;
  location: string;
  ageDays: number;
  ventilation: number;
  trouble?: Trouble;
}

/** For broilers in their fifth week. The gas limits are those of Directive 2007/43/EC. */
export const HOUSE_SETTINGS: DeviceSettingsChange = {
  temperatureLow: 18,
  temperatureHigh: 28,
  humidityLow: 45,
  humidityHigh: 75,
  co2High: 3000,
  ammoniaWarning: 15,
  ammoniaHigh: 20,
  offlineAfterSeconds: 30,
};

/** The temperature limits come down as the birds grow. Oldest first. */
export const SETTINGS_HISTORY: readonly { daysAgo: number; settings: DeviceSettingsChange }[] = [
  { daysAgo: 31, settings: { ...HOUSE_SETTINGS, temperatureLow: 24, temperatureHigh: 35 } },
  { daysAgo: 20, settings: { ...HOUSE_SETTINGS, temperatureLow: 21, temperatureHigh: 32 } },
  { daysAgo: 9, settings: HOUSE_SETTINGS },
];

function house(number: number, ageDays: number, ventilation: number, trouble?: Trouble): House {
  const location = number <= 3 ? 'North yard' : 'South yard';
  const deviceId = `house-${number}`;
  return { deviceId, name: `House ${number}`, location, ageDays, ventilation, trouble };
}

export const HOUSES: readonly House[] = [
  house(1, 30, 1.1),
  house(2, 31, 1, 'runs hot now and then'),
  house(3, 33, 1.2),
  house(4, 30.5, 0.95, 'has a failed CO2 sensor'),
  house(5, 35, 1.05),
  house(6, 32, 1.15, 'goes silent at times'),
];
