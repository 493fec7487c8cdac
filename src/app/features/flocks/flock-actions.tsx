import { useLingui } from '@lingui/react/macro';
import { Flag, Pencil, RotateCcw, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Flock, FlockStay } from '../../../domain/api/flocks';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { useAnnounce } from '../../kit/actions/use-action';
import { ConfirmDialog } from '../../kit/dialogs/dialog';
import { FlockDialog } from './flock-dialog';
import { flockTitle } from './preset-text';

interface FlockActionsProps {
  flock: Flock;
  /** The house whose page this is. */
  houseId?: string;
}

interface ActionProps extends FlockActionsProps {
  onClose: () => void;
}

/** Flocks of one preset share a title, so their houses tell them apart. */
function WhichFlock({ flock, stays }: { flock: Flock; stays: FlockStay[] }): ReactElement {
  const { i18n } = useLingui();
  const names = [flockTitle(i18n, flock), ...stays.map(({ house_name }) => house_name)];
  return <strong>{names.map((name) => isolateName(i18n, name)).join(' · ')}</strong>;
}

interface HouseChoiceProps {
  flock: Flock;
  stays: FlockStay[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** With one house there is nothing to choose. The last one that is ticked stays so. */
function HouseChoice({ flock, stays, chosen, onChange }: HouseChoiceProps): ReactElement {
  const { t } = useLingui();
  if (stays.length <= 1) return <WhichFlock flock={flock} stays={stays} />;
  return (
    <>
      <WhichFlock flock={flock} stays={[]} />
      <fieldset className="house-picker">
        <legend className="field-label">{t`Houses`}</legend>
        <div className="house-picker-list">
          {stays.map(({ house_id, house_name }) => {
            const others = chosen.filter((id) => id !== house_id);
            return (
              <Checkbox
                key={house_id}
                label={<bdi>{house_name}</bdi>}
                checked={chosen.includes(house_id)}
                disabled={others.length === 0}
                onChange={(isOn) => onChange(isOn ? [...others, house_id] : others)}
              />
            );
          })}
        </div>
      </fieldset>
    </>
  );
}

function idsOf(stays: readonly FlockStay[]): string[] {
  return stays.map(({ house_id }) => house_id);
}

function EndDialog({ flock, houseId, onClose }: ActionProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const stays = flock.stays.filter(({ state }) => state === 'current');
  const [houses, setHouses] = useState(houseId ? [houseId] : idsOf(stays));
  const [empty, setEmpty] = useState(true);
  async function end(): Promise<void> {
    const body = { houses, empty };
    await client.request(`/flocks/${flock.id}/end`, { method: 'POST', body });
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
      <HouseChoice flock={flock} stays={stays} chosen={houses} onChange={setHouses} />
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

/** Where it was ended and no other flock has come since. */
function reopenable({ stays }: Flock): FlockStay[] {
  return stays.filter(({ ended_on, is_followed }) => ended_on !== null && !is_followed);
}

function ReopenDialog({ flock, onClose }: ActionProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const stays = reopenable(flock);
  const last = stays.filter(({ ended_at }) => ended_at === flock.ended_at);
  const [chosen, setChosen] = useState(idsOf(last.length > 0 ? last : stays));
  async function reopen(): Promise<void> {
    const houses = flock.stays.map(({ house_id: id, ended_on }) => ({
      id,
      ended_on: chosen.includes(id) ? null : ended_on,
    }));
    await client.request(`/flocks/${flock.id}`, { method: 'PUT', body: { houses } });
    announce(t`Flock reopened`);
  }
  return (
    <ConfirmDialog
      title={t`Reopen Flock`}
      confirmLabel={t`Reopen`}
      failureTitle={t`Operation failed`}
      onConfirm={reopen}
      onClose={onClose}
    >
      <HouseChoice flock={flock} stays={stays} chosen={chosen} onChange={setChosen} />
      <p>{t`The flock goes on as if it had not been ended. Its limits hold again, and alarms are on.`}</p>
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
      <WhichFlock flock={flock} stays={flock.stays} />
      <p>{t`This is for a flock entered by mistake. The readings stay, and are judged as if it had never been there.`}</p>
    </ConfirmDialog>
  );
}

export function FlockActions({ flock, houseId }: FlockActionsProps): ReactElement {
  const { t } = useLingui();
  const [open, setOpen] = useState<'edit' | 'end' | 'reopen' | 'delete'>();
  const props = { flock, onClose: () => setOpen(undefined) };
  const canEnd = flock.stays.some(
    ({ house_id, state }) => state === 'current' && house_id === (houseId ?? house_id),
  );
  return (
    <>
      <Button icon={Pencil} onClick={() => setOpen('edit')}>{t`Edit`}</Button>
      {canEnd && <Button icon={Flag} onClick={() => setOpen('end')}>{t`End Flock`}</Button>}
      {!houseId && reopenable(flock).length > 0 && (
        <Button icon={RotateCcw} onClick={() => setOpen('reopen')}>{t`Reopen`}</Button>
      )}
      <Button
        variant="quiet"
        icon={Trash2}
        title={t`Delete Flock`}
        aria-label={t`Delete Flock`}
        onClick={() => setOpen('delete')}
      />
      {open === 'edit' && <FlockDialog {...props} />}
      {open === 'end' && <EndDialog {...props} houseId={houseId} />}
      {open === 'reopen' && <ReopenDialog {...props} />}
      {open === 'delete' && <DeleteDialog {...props} />}
    </>
  );
}
