/** The temperature to aim for on one day of age. */
export interface CurvePoint {
  day: number;
  target: number;
}

/** Youngest first, from day 0. */
export type Curve = readonly CurvePoint[];

export const GUIDES = ['ross', 'cobb', 'layers', 'turkeys'] as const;
export const PRESETS = [...GUIDES, 'custom'] as const;

export type Guide = (typeof GUIDES)[number];
export type Preset = (typeof PRESETS)[number];

function curveOf(targetsByDay: Record<number, number>): Curve {
  return Object.entries(targetsByDay).map(([day, target]) => ({ day: Number(day), target }));
}

/** For a guide that gives one figure for a run of days: each holds until the next begins. */
function stepsOf(targetsFromDay: Record<number, number>): Curve {
  return curveOf(targetsFromDay).flatMap((step, index, steps) => {
    const next = steps[index + 1];
    return next ? [step, { day: next.day - 1, target: step.target }] : [step];
  });
}

/** Where a guide gives a range, the target is its middle. */
export const GUIDE_CURVES: Record<Guide, Curve> = {
  ross: curveOf({ 0: 30, 3: 28, 6: 27, 9: 26, 12: 25, 15: 24, 18: 23, 21: 22, 24: 21, 27: 20 }),
  // After day 14 the guide goes by density. Day 28 for its 28 kg/m² is our own assumption.
  cobb: curveOf({ 0: 32, 7: 30, 14: 27, 28: 23 }),
  layers: stepsOf({ 0: 35.5, 3: 33.5, 5: 31.5, 8: 28.5, 15: 26.5, 22: 23, 29: 19 }),
  turkeys: stepsOf({ 0: 33.5, 8: 29, 15: 28, 22: 26, 29: 23, 36: 21, 43: 19.5, 50: 18.5 }),
};

export function areSameCurves(a: Curve, b: Curve): boolean {
  return (
    a.length === b.length &&
    a.every(({ day, target }, index) => day === b[index]?.day && target === b[index]?.target)
  );
}

/** Whether a guide's curve has been changed. */
export function isEdited({ preset, curve }: { preset: Preset; curve: Curve }): boolean {
  return preset !== 'custom' && !areSameCurves(curve, GUIDE_CURVES[preset]);
}

export const GUIDE_SOURCES: Record<Guide, string> = {
  ross: 'Aviagen Ross Broiler Handbook 2025, tables 2.4 and 6.1',
  cobb: 'Cobb Broiler Management Guide 2021, section 5.2',
  layers: 'Lohmann cage housing guide',
  turkeys: 'Hybrid Turkeys temperature guidelines',
};

/** What a flock alarms on, besides its curve. */
export interface FlockAlarms {
  /** Degrees from the day's target to the low limit, and to the high one. */
  below: number;
  above: number;
  co2High: number;
  ammoniaWarning: number;
  ammoniaHigh: number;
  alarmDelaySeconds: number;
  /** A rise of this much within `riseMinutes` is an alarm. Null turns that off. */
  riseDegrees: number | null;
  riseMinutes: number;
  /**
   * While it is hotter outside than the target, a house above its limit is only a warning as long as
   * it is under both the outside plus this and the ceiling. Null turns that off.
   */
  hotWeatherOffset: number | null;
  hotWeatherCeiling: number;
}

/** 3,000 and 20 ppm are the maxima of Council Directive 2007/43/EC; Ross and Cobb want under 10. */
export const DEFAULT_FLOCK_ALARMS: Readonly<FlockAlarms> = {
  below: 3,
  above: 5,
  co2High: 3000,
  ammoniaWarning: 10,
  ammoniaHigh: 20,
  alarmDelaySeconds: 60,
  riseDegrees: 3,
  riseMinutes: 10,
  hotWeatherOffset: null,
  hotWeatherCeiling: 35,
};

export const FLOCK_ALARM_BOUNDS: Record<keyof FlockAlarms, { min: number; max: number }> = {
  below: { min: 0.5, max: 20 },
  above: { min: 0.5, max: 20 },
  co2High: { min: 400, max: 40_000 },
  ammoniaWarning: { min: 0, max: 1000 },
  ammoniaHigh: { min: 0, max: 1000 },
  alarmDelaySeconds: { min: 0, max: 3600 },
  riseDegrees: { min: 1, max: 20 },
  riseMinutes: { min: 2, max: 60 },
  hotWeatherOffset: { min: 0, max: 10 },
  hotWeatherCeiling: { min: 25, max: 40 },
};
