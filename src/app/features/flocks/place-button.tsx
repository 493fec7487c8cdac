import { useLingui } from '@lingui/react/macro';
import { Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button } from '../../../ui/button';
import { Only } from '../../base/access';
import { FlockDialog } from './flock-dialog';

/** `devices` are the houses that the form starts with. */
export function PlaceButton({ devices }: { devices: string[] }): ReactElement {
  const { t } = useLingui();
  const [isOpen, setOpen] = useState(false);
  return (
    <Only may="manage">
      <Button
        variant="primary"
        icon={Plus}
        onClick={() => setOpen(true)}
      >{t`Place a Flock`}</Button>
      {isOpen && <FlockDialog devices={devices} onClose={() => setOpen(false)} />}
    </Only>
  );
}
