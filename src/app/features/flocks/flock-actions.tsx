import { useLingui } from '@lingui/react/macro';
import { Flag, Pencil, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Flock } from '../../../domain/api/flocks';
import { deviceName } from '../../../i18n/device-name';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { useAnnounce } from '../../kit/actions/use-announce';
import { ConfirmDialog } from '../../kit/dialogs/confirm-dialog';
import { FlockDialog } from './flock-dialog';
import { flockTitle } from './preset-text';
import { useHousesOf } from './use-flocks';

interface ActionProps {
  flock: Flock;
  onClose: () => void;
}

/** Flocks of one preset share a title, so their houses tell them apart. */
function WhichFlock({ flock }: Pick<ActionProps, 'flock'>): ReactElement {
  const { i18n } = useLingui();
  const houses = useHousesOf(flock).map((house) => deviceName(i18n, house));
  const names = [flockTitle(i18n, flock), ...houses].map((name) => isolateName(i18n, name));
  return <strong>{names.join(' · ')}</strong>;
}

function EndDialog({ flock, onClose }: ActionProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const [empty, setEmpty] = useState(true);
  async function end(): Promise<void> {
    await client.request(`/flocks/${flock.id}/end`, { method: 'POST', body: { empty } });
    announce(t`Flock ended`);
  }
  return (
    <ConfirmDialog
      title={t`End Flock`}
      confirmLabel={t`End Flock`}
      failureTitle={t`Operation failed`}
      onConfirm={end}
      onClose={onClose}
    >
      <WhichFlock flock={flock} />
      <p>{t`Its houses go back to their own limits. Its past days keep the flock's.`}</p>
      <Checkbox
        label={t`Mark its houses as empty`}
        hint={t`They raise no alarms until the next flock is placed.`}
        checked={empty}
        onChange={setEmpty}
      />
    </ConfirmDialog>
  );
}

function DeleteDialog({ flock, onClose }: ActionProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  async function remove(): Promise<void> {
    await client.request(`/flocks/${flock.id}`, { method: 'DELETE' });
    announce(t`Flock deleted`);
  }
  return (
    <ConfirmDialog
      title={t`Delete Flock`}
      confirmLabel={t`Delete`}
      failureTitle={t`Operation failed`}
      onConfirm={remove}
      onClose={onClose}
    >
      <WhichFlock flock={flock} />
      <p>{t`This is for a flock entered by mistake. The readings stay, and are judged as if it had never been there.`}</p>
    </ConfirmDialog>
  );
}

export function FlockActions({ flock }: { flock: Flock }): ReactElement {
  const { t } = useLingui();
  const [open, setOpen] = useState<'edit' | 'end' | 'delete'>();
  const props = { flock, onClose: () => setOpen(undefined) };
  return (
    <>
      <Button icon={Pencil} onClick={() => setOpen('edit')}>{t`Edit`}</Button>
      {flock.state === 'current' && (
        <Button icon={Flag} onClick={() => setOpen('end')}>{t`End Flock`}</Button>
      )}
      <Button
        variant="quiet"
        icon={Trash2}
        title={t`Delete Flock`}
        aria-label={t`Delete Flock`}
        onClick={() => setOpen('delete')}
      />
      {open === 'edit' && <FlockDialog {...props} />}
      {open === 'end' && <EndDialog {...props} />}
      {open === 'delete' && <DeleteDialog {...props} />}
    </>
  );
}
