import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useRef } from 'react';
import type { LatestReading } from '../domain/api/summary';
import { SECOND_MS } from '../domain/time';
import { classNames } from '../ui/class-names';
import { HOUSE_GAP_EM, type HouseLayout, layOutHouses } from './house-layout';
import { HousePanel } from './house-panel';
import { useArea } from './use-area';
import { usePages } from './use-pages';
import './all-houses.css';

const PAGE_MS = 10 * SECOND_MS;

export interface AllHousesProps {
  devices: readonly LatestReading[];
}

function HousePages({ devices, layout }: AllHousesProps & { layout: HouseLayout }): ReactElement {
  const { t } = useLingui();
  const { pages, index, shown } = usePages(devices, layout.perPage, PAGE_MS);
  const page = index + 1;
  const pageCount = pages.length;
  const grid = {
    gap: `${HOUSE_GAP_EM}em`,
    gridTemplateColumns: `repeat(${layout.columns}, minmax(0, 1fr))`,
    gridTemplateRows: `repeat(${layout.rows}, minmax(0, 1fr))`,
  };
  return (
    <>
      <div className="all-houses-grid" style={grid}>
        {shown.map((device) => (
          <HousePanel key={device.id} device={device} layout={layout} />
        ))}
      </div>
      {pageCount > 1 && (
        <div className="all-houses-pages" role="img" aria-label={t`Page ${page} of ${pageCount}`}>
          {pages.map(([first], place) => (
            <span key={first?.id} className={classNames(place === index && 'all-houses-current')} />
          ))}
        </div>
      )}
    </>
  );
}

/** The slide of every house, in pages that turn when they do not fit on one. */
export function AllHouses({ devices }: AllHousesProps): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const area = useArea(ref);
  return (
    <div className="all-houses" ref={ref}>
      {area && <HousePages devices={devices} layout={layOutHouses(devices.length, area)} />}
    </div>
  );
}
