import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { pageOf } from '../../domain/text/pages';
import { houseName } from '../../i18n/device-name';
import { nameShortener } from '../../i18n/short-names';
import { gridStyle } from '../../widgets/tiles/grid';
import { HouseTile } from '../../widgets/tiles/house-tile';
import type { TileLayout } from '../../widgets/tiles/tile-layout';

interface AllHousesProps {
  houses: readonly ShownHouse[];
  page: number;
  layout: TileLayout;
}

/** One page of the houses, which keep their order so that each has its place on the screen. */
export function AllHouses({ houses, page, layout }: AllHousesProps): ReactElement {
  const { i18n } = useLingui();
  const shorten = nameShortener(
    houses.map((house) => houseName(i18n, house)),
    layout.maxName,
  );
  const { scale, gap } = layout;
  const style = { ...gridStyle({ ...layout, gap: gap / scale }), fontSize: `${scale}em` };
  return (
    <div className="tile-grid" style={style}>
      {pageOf(houses, layout.perPage, page).map((house) => (
        <HouseTile
          key={house.house_id}
          house={house}
          size={layout.size}
          name={shorten(houseName(i18n, house))}
        />
      ))}
    </div>
  );
}
