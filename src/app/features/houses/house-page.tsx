import { useLingui } from '@lingui/react/macro';
import { Bird, Download, Pencil, Signpost } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link, useParams } from 'wouter';
import type { House } from '../../../domain/api/houses';
import type { LatestReading } from '../../../domain/api/summary';
import { isQuiet } from '../../../domain/flocks/modes';
import { csvFileName } from '../../../domain/history/readings-csv';
import { DEFAULT_LIMITS, LIMIT_NAMES } from '../../../domain/metrics/limits';
import { isMetric } from '../../../domain/metrics/metrics';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { SummaryPending } from '../../../ui/connection-state';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { saveFile } from '../../../ui/save-file';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import { TextField } from '../../../ui/text-field';
import { AlertList } from '../../../widgets/alert-list/alert-list';
import { QuietNotice } from '../../../widgets/device-card/silence-notices';
import { Only } from '../../base/access';
import { housePath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { Page } from '../../kit/page/page';
import { AlarmActions } from '../alarms/alarm-actions';
import { FlockSection } from '../flocks/flock-section';
import { HouseDevices } from './house-devices';
import { HousePlan } from './house-plan';
import { HouseSettingsCard } from './house-settings';
import { NewSensors, SensorList } from './sensor-list';
import './house-page.css';

function RenameDialog({ house, onClose }: { house: House; onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  const [name, setName] = useState(house.name);

  async function save(): Promise<void> {
    await client.request(housePath(house.id), { method: 'PUT', body: { name: name.trim() } });
    announce(t`House renamed`);
    onClose();
  }

  return (
    <Dialog title={t`Rename house`} onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <TextField
          label={t`Name`}
          required
          maxLength={200}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions busy={action.busy} disabled={name.trim() === ''} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

/** Any device of a house carries that house's settings, mode and flock. */
function PresetOffer({ device }: { device: LatestReading }): ReactElement | null {
  const { t } = useLingui();
  const isUntouched = LIMIT_NAMES.every((name) => device.settings[name] === DEFAULT_LIMITS[name]);
  if (device.flock || device.mode === 'empty' || !isUntouched) return null;
  return (
    <Notice icon={Bird} role="note" title={t`This house still has the default limits.`}>
      {t`A house with birds is over their 1,000\u00a0ppm of CO2 most of the time. A flock's preset gives limits that follow the birds' age.`}
    </Notice>
  );
}

/** Its settings screen also marks sensors as not fitted, which a water meter's could not. */
function airDeviceOf({ sensors }: House): string | undefined {
  return sensors.find(({ metric, use }) => isMetric(metric) && use === 'alarm')?.device_id;
}

function HouseSections({ house }: { house: House }): ReactElement {
  const { t } = useLingui();
  const [isRenaming, setRenaming] = useState(false);
  const store = useFarmStore();
  const download = useAction();
  const { latest_readings: all = [], alarms, farm } = store.summary.value.data ?? {};
  const devices = all.filter(({ house_id }) => house_id === house.id);
  const [first] = devices;
  const hasAlarms = alarms?.some(({ house_id }) => house_id === house.id);
  const isJudged = house.sensors.some(({ use }) => use === 'alarm');

  async function exportSensors(): Promise<void> {
    const query = { by: 'sensor', house_id: house.id };
    const file = await (await store.client.raw('/readings/export.csv', { query })).blob();
    saveFile(file, csvFileName(store.now.peek(), farm?.timezone ?? 'UTC'));
  }

  return (
    <Page
      title={house.name}
      details={<SimulatedBadge />}
      actions={
        <>
          <Button
            icon={Download}
            busy={download.busy}
            onClick={() => download.run(exportSensors)}
          >{t`Export CSV`}</Button>
          <Only may="manage">
            <Button icon={Pencil} onClick={() => setRenaming(true)}>{t`Rename house`}</Button>
          </Only>
        </>
      }
    >
      <ActionError action={download} title={t`Operation failed`} />
      <NewSensors house={house} />
      {first && isQuiet(first) && <QuietNotice subject={first} />}
      {hasAlarms && <AlertList houseId={house.id} actions={AlarmActions} />}
      <HousePlan house={house} />
      <SensorList house={house} />
      <div className="house-page-pair">
        <HouseDevices house={house} devices={devices} />
        {first && isJudged && (
          <HouseSettingsCard house={house} deviceId={airDeviceOf(house) ?? first.device_id} />
        )}
      </div>
      <Only may="manage">{first && isJudged && <PresetOffer device={first} />}</Only>
      {first && isJudged && (
        <div className="house-page-pair">
          <FlockSection device={first} />
        </div>
      )}
      {isRenaming && <RenameDialog house={house} onClose={() => setRenaming(false)} />}
    </Page>
  );
}

export function HousePage(): ReactElement {
  const { t } = useLingui();
  const { id } = useParams();
  const summary = useFarmStore().summary.value.data;
  const house = summary?.houses.find((each) => each.id === id);
  if (house) return <HouseSections house={house} />;

  const all = <Link href="/devices" className="button button-secondary">{t`All devices`}</Link>;
  return (
    <Page title={t`House`} actions={all}>
      <Card>
        {summary ? (
          <StateMessage icon={Signpost} title={t`This house has no device, or does not exist.`} />
        ) : (
          <SummaryPending />
        )}
      </Card>
    </Page>
  );
}
