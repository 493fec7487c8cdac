import { useLingui } from '@lingui/react/macro';
import { FileText, Flag, Pencil, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Flock } from '../../../domain/api/flocks';
import { flockLimits } from '../../../domain/flocks/limits-at';
import { bandOf, DEFAULT_LIMITS } from '../../../domain/metrics/limits';
import { deviceName } from '../../../i18n/device-name';
import { flockDayText, quietWord } from '../../../i18n/flock-text';
import { isolateName } from '../../../i18n/isolate';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { AllowedRange } from '../../../widgets/device-card/metric-tile';
import { Only } from '../../base/access';
import { devicePath } from '../../base/paths';
import { useAnnounce } from '../../kit/actions/use-action';
import { ConfirmDialog } from '../../kit/dialogs/dialog';
import { Fact } from '../../kit/page/device-facts';
import { CurvePicture } from './curve-picture';
import { FlockDialog } from './flock-dialog';
import { flockTitle, PRESET_NAMES } from './preset-text';
import { useHousesOf } from './use-flocks';
import './flock-card.css';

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

function FlockActions({ flock }: { flock: Flock }): ReactElement {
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

interface FlockCardProps {
  flock: Flock;
  headingLevel?: number;
}

function HouseLinks({ flock }: FlockCardProps): ReactElement {
  const { i18n } = useLingui();
  const houses = useHousesOf(flock);
  return (
    <span className="flock-card-houses">
      {houses.map((house) => {
        const quiet = flock.state === 'current' && quietWord(i18n, house);
        return (
          <Link key={house.id} href={devicePath(house.device_id)}>
            <bdi>{deviceName(i18n, house)}</bdi>
            {quiet && ` (${quiet})`}
          </Link>
        );
      })}
    </span>
  );
}

function StateBadge({ flock }: FlockCardProps): ReactElement {
  const { t, i18n } = useLingui();
  const { day } = flock;
  if (flock.state === 'current') return <Badge tone="accent">{flockDayText(i18n, flock)}</Badge>;
  return <Badge>{flock.state === 'planned' ? t`Not arrived yet` : t`Ended on day ${day}`}</Badge>;
}

export function FlockCard({ flock, headingLevel }: FlockCardProps): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const title = flockTitle(i18n, flock);
  const isCurrent = flock.state === 'current';
  const limits = { ...DEFAULT_LIMITS, ...flockLimits(flock.alarms, flock.target) };
  return (
    <Card
      className="flock-card"
      aria-label={title}
      title={<bdi>{title}</bdi>}
      headingLevel={headingLevel}
      subtitle={<HouseLinks flock={flock} />}
      aside={<StateBadge flock={flock} />}
    >
      {flock.state !== 'ended' && (
        <CurvePicture curve={flock.curve} alarms={flock.alarms} today={flock.day} />
      )}
      <dl className="device-facts">
        <Fact label={t`Placed on`}>{formats.date(Date.parse(flock.started_at))}</Fact>
        {flock.name && <Fact label={t`Preset`}>{i18n._(PRESET_NAMES[flock.preset])}</Fact>}
        {isCurrent && (
          <Fact label={t`Temperature today`}>
            <AllowedRange metric="temperature" band={bandOf('temperature', limits)} />
          </Fact>
        )}
      </dl>
      {flock.source && flock.state !== 'ended' && (
        <p className="field-note">
          {t`Source:`}{' '}
          <cite lang="en" dir="ltr">
            {flock.source}
          </cite>
        </p>
      )}
      <div className="flock-card-buttons">
        {flock.state !== 'planned' && (
          <Link className="button button-secondary" href={`/flocks/${flock.id}/report`}>
            <FileText />
            {t`Flock report`}
          </Link>
        )}
        <Only may="manage">
          <FlockActions flock={flock} />
        </Only>
      </div>
    </Card>
  );
}
