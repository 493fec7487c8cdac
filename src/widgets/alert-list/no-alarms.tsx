import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { BellOff, CircleCheck, CircleQuestionMark, CloudOff, Hourglass } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  type Doubt,
  farmCondition,
  hasSilence,
  isUnwatched,
} from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { houseName } from '../../i18n/device-name';
import { quietWord } from '../../i18n/flock-text';
import { forecastText } from '../../i18n/forecast-text';
import { metricLabel } from '../../i18n/metric-text';
import { serverProblemCause } from '../../i18n/problem-text';
import { useFarmStore } from '../../ui/farm-context';
import { StateMessage } from '../../ui/state-message';
import { useStatusWord } from '../device-card/use-status-word';

const LISTED_DOUBTS = 5;

interface NoAlarmsProps {
  houses: readonly ShownHouse[];
  /** The farm may have other houses, of which nothing is known here. */
  isPart?: boolean;
}

function DoubtLine({ house, metric }: Doubt<ShownHouse>): ReactElement {
  const { t, i18n } = useLingui();
  const statusWord = useStatusWord();
  const ahead = house.forecast && forecastText(i18n, house.forecast);
  const other = isUnwatched(house) ? t`No sensor raises alarms` : ahead || t`Heat stress`;
  return (
    <li>
      <bdi>{houseName(i18n, house)}</bdi>
      {' · '}
      {metric
        ? `${metricLabel(i18n, metric)}: ${statusWord(house, metric)}`
        : quietWord(i18n, house) || (hasSilence(house) ? t`Offline` : other)}
    </li>
  );
}

function DoubtList({ doubts }: { doubts: Doubt<ShownHouse>[] }): ReactElement {
  const { t } = useLingui();
  const count = doubts.length - LISTED_DOUBTS;
  return (
    <ul>
      {doubts.slice(0, LISTED_DOUBTS).map((doubt) => (
        <DoubtLine key={`${doubt.house.id}/${doubt.metric}`} {...doubt} />
      ))}
      {count > 0 && <li>{t`And ${count} more`}</li>}
    </ul>
  );
}

/** With no alarm open: that all is well, if that is known, and otherwise what is not known. */
export function NoAlarms({ houses, isPart }: NoAlarmsProps): ReactElement {
  const { t, i18n } = useLingui();
  const { link, problem } = useFarmStore();
  const isLive = link.value === 'live';
  const { allNormal, doubts, quiet, counts } = farmCondition(houses, []);
  const quietLines = quiet.map((house) => ({ house, metric: null }));

  if (!isLive) {
    return (
      <StateMessage icon={CloudOff} title={t`Alarms cannot be checked`}>
        {problem.value
          ? serverProblemCause(i18n, problem.value)
          : t`The server is not answering, so the state of the houses is unknown.`}
      </StateMessage>
    );
  }
  if (allNormal) {
    const count = houses
      .flatMap((house) => house.devices)
      .filter(({ connection }) => connection === 'waiting').length;
    return (
      <StateMessage
        icon={CircleCheck}
        tone="ok"
        title={isPart ? t`The houses shown are normal` : t`All systems normal`}
      >
        {count > 0 &&
          t({
            message: plural(count, {
              one: '# device has not reported yet.',
              other: '# devices have not reported yet.',
            }),
          })}
      </StateMessage>
    );
  }
  if (doubts.length === 0 && quiet.length > 0) {
    const isWatching = counts.total > counts.waiting + quiet.length;
    return (
      <StateMessage
        icon={BellOff}
        title={isWatching ? t`No alarms in the watched houses` : t`Alarms are off`}
      >
        <DoubtList doubts={quietLines} />
      </StateMessage>
    );
  }
  if (doubts.length === 0) {
    return (
      <StateMessage icon={Hourglass} title={t`No readings yet`}>
        {t`Alarms start once a device sends its first reading.`}
      </StateMessage>
    );
  }
  return (
    <StateMessage icon={CircleQuestionMark} tone="warn" title={t`No alarm yet, but check these`}>
      <DoubtList doubts={[...doubts, ...quietLines]} />
    </StateMessage>
  );
}
