import { useLingui } from '@lingui/react/macro';
import { Bell, BellOff, Pause, Warehouse } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Flock, ModeChange } from '../../../domain/api/flocks';
import type { LatestReading } from '../../../domain/api/summary';
import { isQuiet, PAUSE_MINUTES } from '../../../domain/flocks/modes';
import { MINUTE_MS } from '../../../domain/time/durations';
import { durationText } from '../../../i18n/age-text';
import { quietWord } from '../../../i18n/flock-text';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { QuietNotice } from '../../../widgets/device-card/silence-notices';
import { Only } from '../../base/access';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { ConfirmDialog } from '../../kit/dialogs/dialog';
import { Loaded } from '../../kit/page/loaded';
import { FlockCard } from './flock-card';
import { PlaceButton } from './place-button';
import { useFlocks } from './use-flocks';
import './flock-card.css';

const PAUSE_CHOICES_MINUTES = [15, 30, 60, 120, 240, 480, PAUSE_MINUTES.max];

interface ModeProps {
  device: LatestReading;
}

function useSetMode({ device }: ModeProps): (change: ModeChange) => Promise<void> {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  return async (body) => {
    await client.request(`/houses/${device.house_id}/mode`, { method: 'PUT', body });
    announce(isQuiet(body) ? t`Alarms are off for this house` : t`Alarms are on for this house`);
  };
}

function QuietDialog(
  props: ModeProps & { mode: 'paused' | 'empty'; onClose: () => void },
): ReactElement {
  const { mode, onClose } = props;
  const { t, i18n } = useLingui();
  const setMode = useSetMode(props);
  const [minutes, setMinutes] = useState(String(PAUSE_MINUTES.usual));
  const title = mode === 'paused' ? t`Pause Alarms` : t`Mark as Empty`;
  return (
    <ConfirmDialog
      title={title}
      confirmLabel={title}
      failureTitle={t`Operation failed`}
      onConfirm={() => setMode({ mode, minutes: mode === 'paused' ? Number(minutes) : undefined })}
      onClose={onClose}
    >
      <p>{t`Open alarms end, and nobody is told of heat, gas or a silent device in this house.`}</p>
      {mode === 'paused' ? (
        <Select
          label={t`Alarms come back by themselves after`}
          value={minutes}
          options={PAUSE_CHOICES_MINUTES.map((n) => ({
            value: String(n),
            label: durationText(i18n, n * MINUTE_MS),
          }))}
          onChange={setMinutes}
        />
      ) : (
        <p>{t`This lasts until a flock is placed, or you turn the alarms on. If birds are inside, pause instead.`}</p>
      )}
    </ConfirmDialog>
  );
}

/** Whether the house is stocked, empty or paused, and the means to change that. */
function ModeCard({ device }: ModeProps): ReactElement {
  const { t, i18n } = useLingui();
  const setMode = useSetMode({ device });
  const action = useAction();
  const [asked, setAsked] = useState<'paused' | 'empty'>();
  const quiet = isQuiet(device);
  const title = t`House Mode`;
  return (
    <Card
      aria-label={title}
      title={title}
      subtitle={t`Pause the alarms for catching or repairs. Mark the house as empty between flocks.`}
      aside={
        <Badge tone={quiet ? 'warn' : 'accent'} icon={quiet ? BellOff : Bell}>
          {quietWord(i18n, device) || t`Stocked`}
        </Badge>
      }
    >
      {quiet && <QuietNotice subject={device} />}
      <ActionError action={action} title={t`Operation failed`} />
      <Only may="manage">
        <div className="flock-card-buttons">
          {quiet && (
            <Button
              variant="primary"
              icon={Bell}
              busy={action.busy}
              onClick={() => action.run(() => setMode({ mode: 'stocked' }))}
            >
              {t`Turn Alarms On`}
            </Button>
          )}
          {device.mode !== 'empty' && (
            <>
              <Button icon={Pause} onClick={() => setAsked('paused')}>{t`Pause Alarms`}</Button>
              <Button icon={Warehouse} onClick={() => setAsked('empty')}>{t`Mark as Empty`}</Button>
            </>
          )}
        </div>
      </Only>
      {asked && <QuietDialog device={device} mode={asked} onClose={() => setAsked(undefined)} />}
    </Card>
  );
}

/** The one that is there, or else the next to come. */
function flockOf(flocks: readonly Flock[], house: string): Flock | undefined {
  const found = flocks.flatMap((flock) =>
    flock.stays
      .filter(({ house_id, state }) => house_id === house && state !== 'ended')
      .map(({ placed_on }) => ({ flock, placed_on })),
  );
  return found.sort((a, b) => a.placed_on.localeCompare(b.placed_on))[0]?.flock;
}

/** Two cards on how this device's house is used. */
export function FlockSection({ device }: { device: LatestReading }): ReactElement {
  const { t } = useLingui();
  const none = (
    <Card
      aria-label={t`Flock`}
      title={t`Flock`}
      subtitle={t`No flock is placed here, so the house's own limits apply.`}
    >
      <div className="flock-card-buttons">
        <PlaceButton devices={[device.device_id]} />
      </div>
    </Card>
  );
  return (
    <>
      <Loaded resource={useFlocks()} failureTitle={t`Failed to load the flocks`}>
        {(flocks) => {
          const flock = flockOf(flocks, device.house_id);
          return flock ? <FlockCard flock={flock} houseId={device.house_id} /> : none;
        }}
      </Loaded>
      <ModeCard device={device} />
    </>
  );
}
