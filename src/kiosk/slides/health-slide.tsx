import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { deviceName } from '../../i18n/device-name';
import { HealthCard } from '../../widgets/health-card/health-card';
import { useHealth } from '../../widgets/health-card/use-health';
import { Fit } from '../frame/fit';
import { type Area, bestGrid, capacityOf, gridStyle, HEALTH_CELL } from '../rotation/grid';
import './health-slide.css';

/** A device that has no score yet comes after every one that has. */
const NO_SCORE = 101;
const MAX_EM = 2.2;

export interface HealthSlideProps {
  devices: readonly LatestReading[];
  area: Area;
}

/** The least healthy devices that fit on one slide. The others are no worse. */
export function HealthSlide({ devices, area }: HealthSlideProps): ReactElement {
  const { t, i18n } = useLingui();
  const records = useHealth().data;
  const scores = new Map(records?.map((health) => [health.id, health.latest_health_score]));
  const scoreOf = ({ id }: LatestReading): number => scores.get(id) ?? NO_SCORE;
  const weakest = [...devices]
    .sort((a, b) => scoreOf(a) - scoreOf(b))
    .slice(0, capacityOf(area, HEALTH_CELL));
  const grid = bestGrid(weakest.length, area, HEALTH_CELL);
  const [shown, total] = [weakest.length, devices.length];
  return (
    <>
      <div className="slide-grid health-slide" style={gridStyle(grid)}>
        {weakest.map((device) => (
          <div key={device.id} className="slide-cell">
            <Fit max={Math.min(grid.scale * 1.2, MAX_EM)}>
              <HealthCard deviceId={device.id} title={<bdi>{deviceName(i18n, device)}</bdi>} />
            </Fit>
          </div>
        ))}
      </div>
      {records && shown < total && (
        <p className="slide-note">{t`Least healthy devices: ${shown} of ${total}`}</p>
      )}
    </>
  );
}
