import { useLingui } from '@lingui/react/macro';
import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { OverviewFarm } from '../../../domain/api/overview';
import type { Summary } from '../../../domain/api/summary';
import type { ShownHouse } from '../../../domain/condition/shown-house';
import { isolateName } from '../../../i18n/isolate';
import { WhoIsOnIt } from '../../../widgets/alert-list/alert-parts';
import { valueMarks } from '../../../widgets/device-card/value-marks';
import { hasValue, ValueWithUnit } from '../../../widgets/device-card/written-value';
import {
  farmNote,
  type TroubledHouse,
  troubledHouses,
  useLook,
} from '../../../widgets/farms/farm-look';
import { useHouseState } from '../../../widgets/tiles/use-house-state';
import { inFarm } from '../../base/other-farms';

function HouseLine({ house, shown }: { house: TroubledHouse; shown: ShownHouse }): ReactElement {
  const { tone, look, text, lead: metric } = useHouseState(shown);
  const { word } = useLook()(house);
  const alarm = shown.alarms.find(({ acknowledged_at }) => !acknowledged_at) ?? shown.alarms[0];
  return (
    <li data-tone={tone}>
      <bdi>{house.name}</bdi>
      <strong>{text || word}</strong>
      {look !== 'hatched' && hasValue(shown, metric) && (
        <strong {...valueMarks(shown, metric)}>
          <ValueWithUnit house={shown} metric={metric} />
        </strong>
      )}
      {alarm && (
        <span className="farm-row-note">
          <WhoIsOnIt alarm={alarm} />
        </span>
      )}
    </li>
  );
}

/** A calm farm is one line. One in trouble names its houses, and says what is wrong in the worst. */
export function FarmRow({ farm, summary }: { farm: OverviewFarm; summary: Summary }): ReactElement {
  const { t, i18n } = useLingui();
  const { tone, look, icon, word } = useLook()(farm);
  const houses = troubledHouses(farm, summary);
  const names = houses
    .flatMap(({ name, shown }) => (shown ? [] : isolateName(i18n, name)))
    .join(' · ');
  const note = houses.length > 0 || look === 'hatched' ? '' : farmNote(i18n, farm);
  return (
    <li className="farm-row" data-farm={farm.id} data-tone={tone}>
      {icon}
      <h2>
        <Link href={inFarm('/', farm.id)}>
          <bdi>{farm.name}</bdi>
        </Link>
      </h2>
      {houses.length > 0 ? (
        <ul aria-label={word}>
          {houses.map(
            (house) =>
              house.shown && <HouseLine key={house.id} house={house} shown={house.shown} />,
          )}
          {names && <li className="farm-row-note">{t`Also ${names}`}</li>}
        </ul>
      ) : (
        <p className="farm-row-note">
          {note && <span className="visually-hidden">{word} </span>}
          {note || word}
        </p>
      )}
      <ChevronRight className="mirrored farm-row-arrow" />
    </li>
  );
}
