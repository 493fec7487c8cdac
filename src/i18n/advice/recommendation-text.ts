import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import {
  type Recommendation,
  type RecommendationCode,
  WET_COOLING_LIMIT_PERCENT,
} from '../../domain/condition/recommendations';
import { metricLabel, quantityText } from '../metric-text';

interface RecommendationText {
  /** What is going on. */
  title: string;
  /** What to do about it. */
  action: string;
}

type Wording = [title: MessageDescriptor, action: MessageDescriptor];

function wordings(limit: string, sensors: string): Record<RecommendationCode, Wording> {
  return {
    hot_and_stale: [
      msg`Heat and stale air: the fans may have stopped`,
      msg`Go now. Check the power, breakers and fan belts. If the fans will not run, start the generator or open every door and curtain.`,
    ],
    hot_chicks: [
      msg`Too hot, even for chicks`,
      msg`Turn the heaters down and add fresh air a little at a time. Do not use pads or foggers, and keep draughts off the chicks.`,
    ],
    rising_fast: [
      msg`The house is heating up fast`,
      msg`Go now, before it is too hot. Check that the fans are running, the inlets are open and no heater is stuck on.`,
    ],
    heat_stress: [
      msg`Warm and humid enough to stress grown birds`,
      msg`Run more fans for air speed, and keep the drinking water cool. Watch for panting.`,
    ],
    hot_and_humid: [
      msg`Hot and humid: panting no longer cools the birds`,
      msg`Run all the fans for air speed, and turn off pads and foggers. Flush the drinker lines with cool water, and do not disturb the birds.`,
    ],
    hot_and_dry: [
      msg`Hot and dry: water will cool well`,
      msg`Run more fans, and start the pads or foggers. Check that the heaters are off and that every drinker line has cool water.`,
    ],
    hot: [
      msg`The house is too hot`,
      msg`Check that the heaters are off, and run more fans. Use pads or foggers while humidity is under ${limit}. Make sure that the birds have cool water.`,
    ],
    hot_and_ammonia: [
      msg`Warm litter is giving off ammonia`,
      msg`More air will clear it too. Keep fogger spray off the litter, and leave turning it until the house has cooled.`,
    ],
    cold_and_ammonia: [
      msg`Cold with ammonia: heat first, then ventilate`,
      msg`More air alone would chill the birds. Turn up the heaters, then lengthen the minimum ventilation in small steps. Take out wet litter.`,
    ],
    cold_and_stale: [
      msg`Cold with stale air: do not close up the house`,
      msg`Add heat and keep the minimum ventilation running. Check that the heaters burn cleanly and that their exhausts are clear.`,
    ],
    cold_and_damp: [
      msg`Cold and damp: the litter will get wet`,
      msg`Add heat, since warm air carries more water out. Aim the inlets along the ceiling, so that cold air does not fall on the litter.`,
    ],
    cold: [
      msg`The house is too cold`,
      msg`Check the heaters and their fuel, and stop draughts at doors and curtains. Keep the minimum ventilation on. Birds that huddle are cold.`,
    ],
    wet_litter: [
      msg`Damp air with ammonia points to wet litter`,
      msg`Look for leaking drinkers, and check their height and pressure. Replace caked litter, and raise the minimum ventilation.`,
    ],
    foul_air: [
      msg`Both gases are high: too little fresh air`,
      msg`Check that the timer fans run and the inlets open. Lengthen their running time, and add heat if the house starts to cool.`,
    ],
    ammonia_high: [
      msg`Ammonia is high enough to harm eyes and lungs`,
      msg`Ventilate more now, with heat if needed. Take out wet or caked litter, starting under the drinker lines.`,
    ],
    stale_air: [
      msg`The air is stale`,
      msg`Lengthen the minimum ventilation and check that the inlets open. If gas heaters are on, check their flames and exhausts.`,
    ],
    ammonia_rising: [
      msg`Ammonia is building up`,
      msg`Raise the minimum ventilation one step, and walk the drinker lines for wet patches.`,
    ],
    damp: [
      msg`The air is damp`,
      msg`Turn off foggers and ventilate a little more, before the litter gets wet. Look for leaking drinkers.`,
    ],
    dry: [
      msg`The air is dry`,
      msg`Mist in short bursts without wetting birds or litter. Watch for dust, and check that young chicks are drinking.`,
    ],
    device_silent: [
      msg`Go and look at the house`,
      msg`If its power is off, the fans are off too. Then check the device and its network.`,
    ],
    check_sensor: [
      msg`Do not rely on: ${sensors}`,
      msg`Measure by hand until the sensor has been checked.`,
    ],
    all_well: [msg`Nothing to change`, msg`Every measured value is inside its limits.`],
  };
}

export function recommendationText(
  i18n: I18n,
  { code, metrics = [] }: Recommendation,
): RecommendationText {
  const limit = quantityText(i18n, 'humidity', String(WET_COOLING_LIMIT_PERCENT));
  const sensors = metrics.map((metric) => metricLabel(i18n, metric)).join(' · ');
  const [title, action] = wordings(limit, sensors)[code];
  return { title: i18n._(title), action: i18n._(action) };
}
