import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { METRICS, UNITS } from '../../domain/metrics/metrics';
import { pageOf } from '../../domain/text/pages';
import { metricLabel } from '../../i18n/metric-text';
import { type Area, gridStyle } from '../rotation/grid';
import { type HouseLayout, layOutHouses } from '../rotation/house-layout';
import { HousePanel, shownFlock } from './house-panel';
import './all-houses.css';

interface AllHousesProps {
  devices: readonly ShownHouse[];
  page: number;
  area: Area;
}

/** Each tile keeps its own label for a screen reader. */
function Headings({
  layout,
  hasFlocks,
}: {
  layout: HouseLayout;
  hasFlocks: boolean;
}): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <div className={`house-headings house-headings-${layout.shape}`} aria-hidden="true">
      {layout.shape === 'line' && (
        <span className="house-headings-flock">{hasFlocks && t`Target`}</span>
      )}
      {METRICS.map((metric) => (
        <span key={metric}>
          {metricLabel(i18n, metric)} <bdi dir="ltr">{UNITS[metric]}</bdi>
        </span>
      ))}
    </div>
  );
}

/** One page of the houses, which keep their order so that each has its place on the screen. */
export function AllHouses({ devices, page, area }: AllHousesProps): ReactElement {
  const { i18n } = useLingui();
  const layout = layOutHouses(devices.length, area);
  const shown = pageOf(devices, layout.perPage, page);
  const hasFlocks = shown.some((device) => shownFlock(i18n, device, layout.shape) !== '');
  return (
    <>
      {layout.isTable && <Headings layout={layout} hasFlocks={hasFlocks} />}
      <div className="slide-grid" style={gridStyle(layout)}>
        {shown.map((device) => (
          <HousePanel key={device.house_id} device={device} layout={layout} />
        ))}
      </div>
    </>
  );
}
