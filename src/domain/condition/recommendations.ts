import type { LatestReading } from '../api/summary';
import { isQuiet } from '../flocks/modes';
import { METRICS, type Metric } from '../metrics/metrics';
import { connectionOf, type DeviceFacts, hasHeatStress, hasSilence } from './farm-condition';

/** Above this, pads and foggers cool little, and panting birds can shed even less heat. */
export const WET_COOLING_LIMIT_PERCENT = 80;

/** Until then chicks have no feathers, and a draught or wet air chills them. */
const FEATHERED_FROM_DAY = 14;

type Sign =
  | 'hot'
  | 'chicks'
  | 'rising'
  | 'heat_stress'
  | 'cold'
  | 'muggy'
  | 'damp'
  | 'dry'
  | 'co2'
  | 'ammonia'
  | 'ammonia_high';

export type RecommendationCode =
  (typeof RULES)[number]['code'] | 'device_silent' | 'check_sensor' | 'all_well';

export interface Recommendation {
  code: RecommendationCode;
  urgency: 'now' | 'soon' | 'none';
  /** For `check_sensor`, the sensors in doubt. */
  metrics?: Metric[];
}

export type HouseFacts = DeviceFacts &
  Pick<LatestReading, 'humidity' | 'faults' | 'flock'> & { alarms?: readonly unknown[] };

interface Rule {
  code: string;
  /** All of these must hold. */
  when: readonly Sign[];
  /** Further signs that its advice deals with, or whose own advice would work against it. */
  settles?: readonly Sign[];
}

/** Gravest and most specific first. A rule speaks only if it has a sign that none before it had. */
const RULES = [
  { code: 'hot_and_stale', when: ['hot', 'co2'], settles: ['ammonia'] },
  { code: 'hot_chicks', when: ['hot', 'chicks'], settles: ['muggy', 'dry'] },
  { code: 'rising_fast', when: ['rising'], settles: ['heat_stress', 'co2'] },
  { code: 'heat_stress', when: ['heat_stress'], settles: ['damp'] },
  { code: 'hot_and_humid', when: ['hot', 'muggy'] },
  { code: 'hot_and_dry', when: ['hot', 'dry'] },
  { code: 'hot', when: ['hot'] },
  { code: 'hot_and_ammonia', when: ['hot', 'ammonia'] },
  { code: 'cold_and_ammonia', when: ['cold', 'ammonia'], settles: ['co2', 'damp', 'dry'] },
  { code: 'cold_and_stale', when: ['cold', 'co2'], settles: ['damp', 'dry'] },
  { code: 'cold_and_damp', when: ['cold', 'damp'] },
  { code: 'cold', when: ['cold'], settles: ['dry'] },
  { code: 'wet_litter', when: ['ammonia', 'damp'], settles: ['co2'] },
  { code: 'foul_air', when: ['ammonia', 'co2'] },
  { code: 'ammonia_high', when: ['ammonia', 'ammonia_high'] },
  { code: 'stale_air', when: ['co2'], settles: ['damp'] },
  { code: 'ammonia_rising', when: ['ammonia'] },
  { code: 'damp', when: ['damp'] },
  { code: 'dry', when: ['dry'] },
] as const satisfies readonly Rule[];

const URGENT_SIGNS: readonly Sign[] = ['hot', 'rising', 'cold', 'co2', 'ammonia_high'];

function signsOf(house: HouseFacts): Set<Sign> {
  const { statuses, faults, humidity, flock } = house;
  // Nobody should mist a house on the word of a sensor that reads 5 %.
  const moisture = faults.humidity || statuses.humidity === 'stale' ? null : statuses.humidity;
  const hot = statuses.temperature === 'high';
  const signs: [Sign, boolean][] = [
    ['hot', hot],
    ['chicks', flock !== undefined && flock.day < FEATHERED_FROM_DAY],
    // Both give way to plain heat, which has its own advice.
    ['rising', house.rising_fast === true && !hot],
    ['heat_stress', hasHeatStress(house) && !hot],
    ['cold', statuses.temperature === 'low'],
    ['muggy', moisture !== null && (humidity ?? 0) > WET_COOLING_LIMIT_PERCENT],
    // Cooling pads raise humidity, and in the heat that is the lesser harm.
    ['damp', moisture === 'high' && !hot],
    ['dry', moisture === 'low'],
    ['co2', statuses.co2 === 'high'],
    ['ammonia', statuses.ammonia === 'high' || statuses.ammonia === 'warning'],
    ['ammonia_high', statuses.ammonia === 'high'],
  ];
  return new Set(signs.filter(([, holds]) => holds).map(([sign]) => sign));
}

function adviseOnAir(signs: Set<Sign>): Recommendation[] {
  const open = new Set(signs);
  const advice: Recommendation[] = [];
  for (const rule of RULES) {
    const { when, settles = [] }: Rule = rule;
    if (!when.every((sign) => signs.has(sign)) || !when.some((sign) => open.has(sign))) continue;
    const dealtWith = [...when, ...settles];
    if (dealtWith.includes('ammonia')) dealtWith.push('ammonia_high');
    const isUrgent = dealtWith.some((sign) => signs.has(sign) && URGENT_SIGNS.includes(sign));
    advice.push({ code: rule.code, urgency: isUrgent ? 'now' : 'soon' });
    for (const sign of dealtWith) open.delete(sign);
  }
  return advice;
}

/**
 * What to do in one house, most urgent first, from its values taken together. A screen that has
 * lost its server knows nothing of the house, and should not ask.
 */
export function recommend(house: HouseFacts): Recommendation[] {
  const connection = connectionOf(house);
  if (connection === 'waiting' || house.mode === 'empty') return [];
  if (connection === 'offline' && isQuiet(house)) return [];
  if (connection === 'offline') return [{ code: 'device_silent', urgency: 'now' }];

  const advice = adviseOnAir(signsOf(house));
  const metrics = METRICS.filter((metric) => house.faults[metric]);
  if (metrics.length > 0) {
    const urgency = metrics.includes('temperature') ? 'now' : 'soon';
    advice.push({ code: 'check_sensor', urgency, metrics });
  }
  if (hasSilence(house) && !isQuiet(house)) advice.push({ code: 'device_silent', urgency: 'now' });
  if (advice.length > 0) {
    return advice.sort((a, b) => Number(b.urgency === 'now') - Number(a.urgency === 'now'));
  }
  const judged = Object.values(house.statuses).filter((status) => status !== 'none');
  const isWell = judged.length > 0 && judged.every((status) => status === 'normal');
  return isWell && !house.forecast && !house.alarms?.length
    ? [{ code: 'all_well', urgency: 'none' }]
    : [];
}
