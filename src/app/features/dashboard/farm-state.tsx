import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { CircleCheck, CircleQuestionMark, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Summary } from '../../../domain/api/summary';
import { farmCondition } from '../../../domain/condition/farm-condition';
import { housesOf } from '../../../domain/condition/shown-house';
import { useFarmStore } from '../../../ui/farm-context';
import { type HouseState, useHouseStates } from '../../../widgets/tiles/use-house-state';

function useFarmVerdict(summary: Summary): Pick<HouseState, 'tone' | 'icon' | 'text'> {
  const { t } = useLingui();
  const stateOf = useHouseStates();
  const isLive = useFarmStore().link.value === 'live';
  const houses = housesOf(summary);
  const tones = houses.map((house) => stateOf(house).tone);
  const troubles = tones.filter((tone) => tone !== 'ok' && tone !== 'unknown');
  const count = troubles.length;
  const total = houses.length;
  const fine = tones.filter((tone) => tone === 'ok').length;
  const unknown = { tone: 'unknown', icon: <CircleQuestionMark /> } as const;

  if (!isLive) return { ...unknown, text: t`The farm's state is unknown` };
  if (count > 0) {
    return {
      tone: troubles.includes('high') || troubles.includes('low') ? 'high' : 'warn',
      icon: <TriangleAlert />,
      text: t({
        message: plural(count, { one: '# house needs a look', other: '# houses need a look' }),
      }),
    };
  }
  if (summary.alarms.length > 0) {
    return { tone: 'warn', icon: <TriangleAlert />, text: t`An alarm is open` };
  }
  if (fine === total && farmCondition(houses, summary.alarms).allNormal) {
    return { tone: 'ok', icon: <CircleCheck />, text: t`Every house is fine` };
  }
  return {
    ...unknown,
    text: fine > 0 ? t`Houses that are fine: ${fine} of ${total}` : t`No house is being watched`,
  };
}

/** The whole farm in a few words. It leads to the alerts, which a phone has below the houses. */
export function FarmState({ summary }: { summary: Summary }): ReactElement {
  const { tone, icon, text } = useFarmVerdict(summary);
  return (
    <a className="farm-state" href="#alerts" data-tone={tone}>
      {icon}
      {text}
    </a>
  );
}
