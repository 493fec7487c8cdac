import type { DeviceSettingsChange } from '../../../domain/api/settings';
import type { Guide } from '../../../domain/flocks/presets';

type Trouble =
  'runs hot now and then' | 'loses its mains' | 'has a failed CO2 sensor' | 'goes silent at times';

export interface House {
  deviceId: string;
  name: string;
  location: string;
  preset: Guide;
  /** On the day that the demo starts. */
  ageDays: number;
  ventilation: number;
  trouble?: Trouble;
}

/** By key, from the inlets to the fans: its label, its place, and how much warmer than the middle. */
export const PROBES = {
  front: { label: 'inlet end', position: { x: 0.12, y: 0.35 }, warmer: -0.6 },
  temperature: { label: 'middle', position: { x: 0.5, y: 0.65 }, warmer: 0 },
  back: { label: 'far end', position: { x: 0.88, y: 0.35 }, warmer: 0.6 },
} as const;

/** The house whose device also has the farm's outside probe. */
export const WEATHER_HOUSE = 'house-1';

export const HISTORY_DAYS = 30;

/** A flock's last day of age, and the days from one placing to the next. */
export const ROUND = { lastDay: 38, days: 49 };

/** Flocks set most limits. These temperatures hold between two, while a house is washed and warmed. */
export const HOUSE_SETTINGS: DeviceSettingsChange = {
  temperatureLow: 12,
  temperatureHigh: 36,
  humidityLow: 45,
  humidityHigh: 75,
  co2High: 3000,
  offlineAfterSeconds: 30,
};

function house(
  number: number,
  preset: Guide,
  ageDays: number,
  ventilation: number,
  trouble?: Trouble,
): House {
  const location = number <= 3 ? 'North yard' : 'South yard';
  const deviceId = `house-${number}`;
  return { deviceId, name: `House ${number}`, location, preset, ageDays, ventilation, trouble };
}

export const HOUSES: readonly House[] = [
  house(1, 'ross', 31, 1.1),
  house(2, 'ross', 34, 1, 'runs hot now and then'),
  house(3, 'cobb', 3, 1.2),
  house(4, 'ross', 19, 0.95, 'has a failed CO2 sensor'),
  house(5, 'cobb', 25, 1.05, 'loses its mains'),
  house(6, 'ross', 11, 1.15, 'goes silent at times'),
];

export interface Account {
  name: string;
  username: string;
  password: string;
}

// Fixed passwords are safe here: the demo listens on loopback and holds nothing real.
export const ADMIN: Account = { name: 'Admin', username: 'admin', password: 'demo-admin' };

export const OPERATOR: Account = {
  name: 'Demo operator',
  username: 'operator',
  password: 'demo-operator',
};

/** Has registered, and waits for an admin's approval. */
export const APPLICANT: Account = {
  name: 'Demo applicant',
  username: 'applicant',
  password: 'demo-applicant',
};
