import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { Flock } from '../../../domain/api/flocks';
import type { Preset } from '../../../domain/flocks/presets';

export const PRESET_NAMES: Record<Preset, MessageDescriptor> = {
  ross: msg`Ross broilers`,
  cobb: msg`Cobb broilers`,
  layers: msg`Layer pullets`,
  turkeys: msg`Turkeys`,
  custom: msg`Your own curve`,
};

/** What a farmer should know before relying on the curve. */
export const PRESET_NOTES: Record<Preset, MessageDescriptor> = {
  ross: msg`For whole-house brooding. The handbook goes by weight, so the days are approximate. Aim for 60 to 70\u00a0% humidity up to day 3, then 50 to 60\u00a0%.`,
  cobb: msg`At 50\u00a0% humidity. After day 14 the guide goes by density: 23\u00a0°C at 28\u00a0kg/m², which this curve puts at day 28. Take off 1\u00a0°C for each 2\u00a0kg/m² more.`,
  layers: msg`The middle of each of the guide's ranges. Aim for 60 to 70\u00a0% humidity.`,
  turkeys: msg`Week by week, at the middle of each of the guide's ranges.`,
  custom: msg`The target runs straight from point to point, and stays level after the last.`,
};

export function flockTitle(i18n: I18n, { name, preset }: Pick<Flock, 'name' | 'preset'>): string {
  return name || i18n._(preset === 'custom' ? msg`Flock` : PRESET_NAMES[preset]);
}
