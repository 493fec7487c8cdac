import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { houseName } from '../../i18n/device-name';
import { nameShortener } from '../../i18n/short-names';
import { Fit } from '../../ui/fit';
import { valueMarks } from '../../widgets/device-card/value-marks';
import { hasValue, ValueWithUnit } from '../../widgets/device-card/written-value';
import { useHouseState } from '../../widgets/tiles/use-house-state';
import type { StripLayout } from '../rotation/room';
import './house-strip.css';

interface StripTileProps {
  house: ShownHouse;
  name: string;
  showsValue: boolean;
  isCurrent: boolean;
}

function StripTile({ house, name, showsValue, isCurrent }: StripTileProps): ReactElement {
  const { tone, look, icon, text, lead: metric } = useHouseState(house);
  const title = (
    <span className="house-strip-name">
      {icon}
      <bdi>{name}</bdi>
      <span className="visually-hidden"> {text}</span>
    </span>
  );
  return (
    <li data-tone={tone} data-look={look} aria-current={isCurrent || undefined}>
      {showsValue ? (
        <Fit max={1.35}>
          {title}
          {hasValue(house, metric) && (
            <span {...valueMarks(house, metric)}>
              <ValueWithUnit house={house} metric={metric} />
            </span>
          )}
        </Fit>
      ) : (
        title
      )}
    </li>
  );
}

interface HouseStripProps {
  houses: readonly ShownHouse[];
  layout: StripLayout;
  /** The house whose slide is on. */
  currentId: string | undefined;
}

/** Keeps every house in view under a slide that shows only some. */
export function HouseStrip({ houses, layout, currentId }: HouseStripProps): ReactElement {
  const { t, i18n } = useLingui();
  const shorten = nameShortener(
    houses.map((house) => houseName(i18n, house)),
    layout.maxName,
  );
  const style = {
    gap: `${layout.gap}em`,
    gridTemplateColumns: `repeat(${layout.columns}, minmax(0, 1fr))`,
    height: `${layout.height}em`,
  };
  return (
    <ul className="house-strip" aria-label={t`Houses`} style={style}>
      {houses.map((house) => (
        <StripTile
          key={house.house_id}
          house={house}
          name={shorten(houseName(i18n, house))}
          showsValue={layout.hasValues}
          isCurrent={house.house_id === currentId}
        />
      ))}
    </ul>
  );
}
