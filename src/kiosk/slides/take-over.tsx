import type { ReactElement } from 'react';
import type { Alert } from '../../domain/api/alerts';
import type { Summary } from '../../domain/api/summary';
import { pageOf } from '../../domain/text/pages';
import { classNames } from '../../ui/class-names';
import { deviceOf } from '../../widgets/device-card/find-device';
import { readableSize } from '../frame/fit';
import { type Area, bestGrid, gridStyle } from '../rotation/grid';
import { ALARMS_A_TAKE_OVER } from '../rotation/use-show';
import { HouseTiles } from './house-panel';
import { UrgentAlarm } from './urgent-alarm';
import './take-over.css';

const CARD: Area = { width: 34, height: 16 };
/** The width at which a house's four tiles are of ordinary size. */
const TILES_WIDTH_EM = 66;

export interface TakeOverProps {
  /** Worst first. */
  alarms: readonly Alert[];
  page: number;
  summary: Summary;
  area: Area;
}

/** The critical alarms that nobody has answered. One alone leaves room for its house's values. */
export function TakeOver({ alarms, page, summary, area }: TakeOverProps): ReactElement {
  const shown = pageOf(alarms, ALARMS_A_TAKE_OVER, page);
  const grid = bestGrid(shown.length, area, CARD);
  const house = shown.length === 1 && shown[0] && deviceOf(summary, shown[0]);
  return (
    <>
      <div
        className={classNames(
          'slide-grid',
          shown.length === 3 && grid.columns === 2 && 'take-over-three',
        )}
        role="alert"
        style={gridStyle(grid)}
      >
        {shown.map((alarm) => (
          <UrgentAlarm key={alarm.id} alarm={alarm} device={deviceOf(summary, alarm)} />
        ))}
      </div>
      {house && (
        <div
          className="house-panel house-panel-wide take-over-house"
          style={{ fontSize: readableSize(area.width / TILES_WIDTH_EM) }}
        >
          <HouseTiles device={house} />
        </div>
      )}
    </>
  );
}
