import { useLingui } from '@lingui/react/macro';
import { House } from 'lucide-react';
import type { ReactElement } from 'react';
import { housesOf, type ShownHouse } from '../../domain/condition/shown-house';
import { worstFirst } from '../../domain/condition/urgency';
import { houseName } from '../../i18n/device-name';
import { Card } from '../../ui/card';
import { SummaryPending } from '../../ui/connection-state';
import { useFarmStore } from '../../ui/farm-context';
import { StateMessage } from '../../ui/state-message';
import { DeviceCard } from '../device-card/device-card';
import { findSubject } from '../device-card/find-device';
import { FloorPlan, hasPlan } from '../floor-plan/floor-plan';
import { HouseTile } from '../tiles/house-tile';
import type { Emit, ViewProps } from './element-table';
import { FarmStatus } from './status-view';
import './house-views.css';

function select(emit: Emit | undefined, { device_id, house_id }: ShownHouse): void {
  emit?.('farm-device-select', { deviceId: device_id, houseId: house_id });
}

/** A `device-id` means that device's whole house. */
export function HouseCardView({ emit, ...subject }: ViewProps<'farm-house-card'>): ReactElement {
  const summary = useFarmStore().summary.value.data;
  const houseId = summary && findSubject(summary, subject)?.house_id;
  const house = summary && findSubject(summary, { houseId });
  return (
    <DeviceCard houseId={houseId} onSelect={(chosen) => select(emit, chosen)}>
      {house && hasPlan(house) && (
        <div className="themed-tiles house-card-plan">
          <FloorPlan house={house} />
        </div>
      )}
    </DeviceCard>
  );
}

/** The wall's tiles, worst first. */
export function OverviewView({ emit, ...subject }: ViewProps<'farm-overview'>): ReactElement {
  const { t, i18n } = useLingui();
  const summary = useFarmStore().summary.value.data;
  if (!summary) {
    return (
      <Card>
        <SummaryPending />
      </Card>
    );
  }
  const only = findSubject(summary, subject);
  const houses = only ? [only] : worstFirst(housesOf(summary));
  const nameOf = (house: ShownHouse): ReactElement => (
    <button type="button" className="overview-select" onClick={() => select(emit, house)}>
      {houseName(i18n, house)}
    </button>
  );
  return (
    <Card title={t`Houses`} aside={houses.length > 1 && <FarmStatus summary={summary} />}>
      {houses.length === 0 && <StateMessage icon={House} title={t`There is no house to show`} />}
      <div className="themed-tiles overview" part="tiles">
        {houses.map((house) => (
          <HouseTile key={house.house_id} house={house} name={nameOf(house)} />
        ))}
      </div>
    </Card>
  );
}
