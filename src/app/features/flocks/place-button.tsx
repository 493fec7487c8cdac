import { useLingui } from '@lingui/react/macro';
import { Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button } from '../../../ui/button';
import { Only } from '../../base/access';
import { FlockDialog } from './flock-dialog';
import { useBirdHouses } from './use-flocks';

/** The form starts with the houses of `devices`, or else with a farm's only house. */
export function PlaceButton({ devices = [] }: { devices?: string[] }): ReactElement {
  const { t } = useLingui();
  const [isOpen, setOpen] = useState(false);
  const all = useBirdHouses();
  const houses = all.filter(
    (house) => all.length === 1 || house.devices.some((id) => devices.includes(id)),
  );
  return (
    <Only may="manage">
      <Button
        variant="primary"
        icon={Plus}
        onClick={() => setOpen(true)}
      >{t`Place a Flock`}</Button>
      {isOpen && <FlockDialog houses={houses.map(({ id }) => id)} onClose={() => setOpen(false)} />}
    </Only>
  );
}
