import type { ReactElement } from 'react';
import type { Summary } from '../../domain/api/summary';
import { shownAlarms } from '../../domain/condition/urgency';
import { pageOf } from '../../domain/text/pages';
import { SEVERITY_TONES } from '../../ui/tone';
import { AlertRow } from '../../widgets/alert-list/alert-row';
import { NoAlarms } from '../../widgets/alert-list/no-alarms';
import { WhoIsOnIt } from '../../widgets/alert-list/who-is-on-it';
import { deviceOf } from '../../widgets/device-card/find-device';
import { Fit } from '../frame/fit';
import { ALARM_CELL, type Area, bestGrid, capacityOf, gridStyle } from '../rotation/grid';
import './alarms-slide.css';

export interface AlarmsSlideProps {
  summary: Summary;
  page: number;
  area: Area;
}

/** One page of the open alarms, warnings and answered ones too. */
export function AlarmsSlide({ summary, page, area }: AlarmsSlideProps): ReactElement {
  const alarms = shownAlarms(summary.alarms, summary.latest_readings);
  if (alarms.length === 0) {
    return (
      <Fit max={2.5}>
        <NoAlarms devices={summary.latest_readings} />
      </Fit>
    );
  }
  const perPage = capacityOf(area, ALARM_CELL);
  const grid = bestGrid(Math.min(alarms.length, perPage), area, ALARM_CELL);
  return (
    <div className="slide-grid alarms-slide" style={gridStyle(grid)}>
      {pageOf(alarms, perPage, page).map((alarm) => (
        <div key={alarm.id} className="slide-cell" data-tone={SEVERITY_TONES[alarm.severity]}>
          <Fit max={grid.scale * 1.25}>
            <ul>
              <AlertRow alert={alarm} device={deviceOf(summary, alarm)} />
            </ul>
            <p className="alarms-slide-who">
              <WhoIsOnIt alarm={alarm} />
            </p>
          </Fit>
        </div>
      ))}
    </div>
  );
}
