import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { isolateName } from '../../../i18n/isolate';
import { useFarmStore } from '../../../ui/farm-context';
import { useMay } from '../../base/access';
import { housePath } from '../../base/paths';

/** Leads from a device to its house's page. It names the house only where the two differ. */
export function HouseLink({ houseId }: { houseId: string }): ReactElement | null {
  const { t, i18n } = useLingui();
  const summary = useFarmStore().summary.value.data;
  const house = summary?.houses.find(({ id }) => id === houseId);
  if (!useMay('connect-devices') || !house) return null;
  const isNamesake = summary?.latest_readings.every(
    ({ house_id, device_name }) => house_id !== houseId || device_name === house.name,
  );
  const name = isolateName(i18n, house.name);
  return (
    <Link href={housePath(houseId)}>
      {isNamesake ? t`Sensors and plan` : t`Sensors and plan of ${name}`}
    </Link>
  );
}
