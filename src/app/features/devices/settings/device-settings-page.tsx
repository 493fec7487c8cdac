import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { ArrowLeft, Timer } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { Link } from 'wouter';
import type { LimitsCopied } from '../../../../domain/api/settings';
import type { LatestReading } from '../../../../domain/api/summary';
import { DEFAULT_LIMITS, LIMIT_NAMES } from '../../../../domain/metrics/limits';
import { METRICS } from '../../../../domain/metrics/metrics';
import { deviceName } from '../../../../i18n/device-name';
import { isolateName } from '../../../../i18n/isolate';
import { Button } from '../../../../ui/button';
import { Card } from '../../../../ui/card';
import { useFarmStore } from '../../../../ui/farm-context';
import { Notice } from '../../../../ui/notice';
import { Spinner } from '../../../../ui/spinner';
import { Only } from '../../../base/access';
import { devicePath, deviceSettingsPath } from '../../../base/paths';
import { ActionError } from '../../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../../kit/actions/use-action';
import { Dialog } from '../../../kit/dialogs/dialog';
import { exactDuration } from '../../../kit/fields/exact-duration';
import { devicesFor, HousePicker } from '../../../kit/fields/house-picker';
import { NumberField } from '../../../kit/fields/number-field';
import { Form, FormActions, FormRow } from '../../../kit/forms/form';
import { SaveActions, SaveButton } from '../../../kit/forms/settings-form';
import { Page } from '../../../kit/page/page';
import { RefreshButton } from '../../../kit/page/refresh-button';
import { FlockOverride } from '../../flocks/flock-override';
import { RoutedDevice } from '../routed-device';
import { MetricSettings } from './metric-settings';
import { type DeviceSettingsForm, type Edits, useSettingsForm } from './settings-draft';
import './device-settings-page.css';

interface TimingSettingsProps {
  form: DeviceSettingsForm;
  windowSeconds: number;
}

function TimingSettings({ form, windowSeconds }: TimingSettingsProps): ReactElement {
  const { t, i18n } = useLingui();
  const inUse = exactDuration(i18n, windowSeconds);
  return (
    <Card
      title={
        <>
          <Timer /> {t`Timing`}
        </>
      }
    >
      <FormRow>
        <NumberField
          label={t`Offline window`}
          unit={t`seconds`}
          placeholder={t`Automatic`}
          hint={t`How long the device may be silent before it counts as offline. Leave it blank to follow the device's own pace. In use now: ${inUse}.`}
          {...form.field('offlineAfterSeconds')}
        />
        <NumberField
          label={t`Alarm delay`}
          unit={t`seconds`}
          hint={t`How long a value must stay outside its limits before the alarm. At 0 it sounds at once.`}
          {...form.field('alarmDelaySeconds')}
        />
      </FormRow>
    </Card>
  );
}

interface CopyDialogProps {
  /** Its house is copied from. */
  device: LatestReading;
  /** Saves what is on the screen, since that is what the user means to copy. */
  onSave: () => Promise<void>;
  onClose: () => void;
}

function CopyDialog({ device, onSave, onClose }: CopyDialogProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  const [chosen, setChosen] = useState<string[] | null>([]);

  async function copy(): Promise<void> {
    const all = store.summary.peek().data?.houses ?? [];
    const devices = devicesFor(all, chosen ?? all.map(({ id }) => id));
    const request = { method: 'POST', body: { devices } } as const;
    await onSave();
    const path = `${deviceSettingsPath(device.id)}/copy`;
    const { copied } = await store.client.request<LimitsCopied>(path, request);
    announce(
      t({
        message: plural(copied, {
          one: 'Limits copied to # house',
          other: 'Limits copied to # houses',
        }),
      }),
    );
    onClose();
  }

  return (
    <Dialog title={t`Copy to other houses`} onClose={onClose}>
      <Form onSubmit={() => action.run(copy)}>
        <p>{t`This saves the limits and the alarm delay shown here, and gives them to the houses that you choose. A house with a flock follows the flock's limits until it ends.`}</p>
        <HousePicker value={chosen} except={device.house_id} onChange={setChosen} />
        <ActionError action={action} title={t`Error saving settings`} />
        <SaveActions
          label={t`Save and copy`}
          disabled={chosen?.length === 0}
          busy={action.busy}
          onCancel={onClose}
        />
      </Form>
    </Dialog>
  );
}

const DEFAULTS_AS_TYPED: Edits = Object.fromEntries(
  LIMIT_NAMES.map((name) => [name, String(DEFAULT_LIMITS[name])]),
);

function SettingsEditor({ device }: { device: LatestReading }): ReactElement {
  const { t } = useLingui();
  const form = useSettingsForm(device.id);
  const action = useAction();
  const announce = useAnnounce();
  const element = useRef<HTMLFormElement>(null);
  const [isCopying, setCopying] = useState(false);
  const houses = useFarmStore().summary.value.data?.houses.length ?? 0;
  if (!form.isLoaded && !form.loadError) return <Spinner />;

  function isSound(): boolean {
    const atFault = form.check();
    if (atFault) element.current?.querySelector<HTMLElement>(`[name=${atFault}]`)?.focus();
    return !atFault;
  }

  async function submit(): Promise<void> {
    if (isSound() && (await action.run(form.save))) announce(t`Settings saved!`);
  }

  return (
    <>
      <Form ref={element} isUnsaved={form.isEdited} onSubmit={submit}>
        {!form.isLoaded && (
          <Notice
            tone="warn"
            role="alert"
            title={t`This device's limits could not be loaded.`}
            actions={<RefreshButton label={t`Try Again`} />}
          >
            {t`This screen is using the defaults, so Save is off.`}
          </Notice>
        )}
        <fieldset className="device-settings" disabled={!form.isLoaded}>
          {METRICS.map((metric) => (
            <MetricSettings key={metric} metric={metric} form={form} />
          ))}
          <Only may="tune-alarms">
            <TimingSettings form={form} windowSeconds={device.window_seconds} />
          </Only>
        </fieldset>
        <ActionError action={action} title={t`Error saving settings`} />
        <FormActions>
          <Button disabled={!form.isLoaded} onClick={() => form.edit(DEFAULTS_AS_TYPED)}>
            {t`Fill in default limits`}
          </Button>
          <Only may="tune-alarms">
            {houses > 1 && (
              <Button
                disabled={!form.isLoaded}
                onClick={() => setCopying(isSound())}
              >{t`Copy to other houses`}</Button>
            )}
          </Only>
          <SaveButton disabled={!form.isLoaded} busy={action.busy} />
        </FormActions>
      </Form>
      {isCopying && (
        <CopyDialog device={device} onSave={form.save} onClose={() => setCopying(false)} />
      )}
    </>
  );
}

function SharedLimits({ device }: { device: LatestReading }): ReactElement | null {
  const { t, i18n } = useLingui();
  const house = useFarmStore().summary.value.data?.houses.find(({ id }) => id === device.house_id);
  if (!house || house.devices.length < 2) return null;
  const name = isolateName(i18n, house.name);
  return (
    <Notice role="note" title={t`The limits and the alarm delay are those of ${name}.`}>
      {t`They hold for every device in that house. The offline window and the fitted sensors are this device's own.`}
    </Notice>
  );
}

function DeviceSettings({ device }: { device: LatestReading }): ReactElement {
  const { t, i18n } = useLingui();
  const back = (
    <Link href={devicePath(device.device_id)} className="button button-secondary">
      <ArrowLeft className="mirrored" />
      {t`Device page`}
    </Link>
  );
  return (
    <Page title={t`Device Settings`} details={<bdi>{deviceName(i18n, device)}</bdi>} actions={back}>
      <SharedLimits device={device} />
      <FlockOverride device={device} />
      <SettingsEditor device={device} />
    </Page>
  );
}

export function DeviceSettingsPage(): ReactElement {
  return <RoutedDevice screen={DeviceSettings} />;
}
