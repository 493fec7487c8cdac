import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { worstFirst } from '../../domain/house-order';
import { Card } from '../../ui/card';
import { classNames } from '../../ui/class-names';
import { HouseCell } from './house-cell';
import './house-grid.css';

/** With more houses than this, the cells shrink. */
const MOST_ROOMY_HOUSES = 12;

export interface HouseGridProps {
  devices: readonly LatestReading[];
}

export function HouseGrid({ devices }: HouseGridProps): ReactElement {
  const { t } = useLingui();
  const isDense = devices.length > MOST_ROOMY_HOUSES;
  return (
    <Card
      className="house-grid"
      aria-label={t`All Houses`}
      title={t`All Houses`}
      aside={<span className="card-subtitle">{t`Worst first`}</span>}
    >
      <ul className={classNames('house-grid-cells', isDense && 'house-grid-dense')}>
        {worstFirst(devices).map((device) => (
          <HouseCell key={device.id} device={device} />
        ))}
      </ul>
    </Card>
  );
}
