import { useLingui } from '@lingui/react/macro';
import { ArrowLeft } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { Link } from 'wouter';
import type { LatestReading } from '../../../../domain/api/summary';
import { DEFAULT_LIMITS, LIMIT_NAMES } from '../../../../domain/metrics/limits';
import { METRICS } from '../../../../domain/metrics/metrics';
import { deviceName } from '../../../../i18n/device-name';
import { Button } from '../../../../ui/button';
import { useFarmStore } from '../../../../ui/farm-context';
import { Notice } from '../../../../ui/notice';
import { Spinner } from '../../../../ui/spinner';
import { Only } from '../../../base/may';
import { devicePath } from '../../../base/paths';
import { ActionError } from '../../../kit/actions/failure-notice';
import { useAction } from '../../../kit/actions/use-action';
import { useAnnounce } from '../../../kit/actions/use-announce';
import { Form, FormActions } from '../../../kit/forms/form';
import { SaveButton } from '../../../kit/forms/save-actions';
import { Page } from '../../../kit/page/page';
import { RefreshButton } from '../../../kit/page/refresh-button';
import { FlockOverride } from '../../flocks/flock-override';
import { RoutedDevice } from '../routed-device';
import { CopyDialog } from './copy-dialog';
import { MetricSettings } from './metric-settings';
import type { Edits } from './settings-draft';
import { TimingSettings } from './timing-settings';
import { useSettingsForm } from './use-settings-form';
import './device-settings-page.css';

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
  const houses = useFarmStore().summary.value.data?.latest_readings.length ?? 0;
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
      <Form ref={element} onSubmit={submit}>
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
        <CopyDialog
          deviceId={device.device_id}
          onSave={form.save}
          onClose={() => setCopying(false)}
        />
      )}
    </>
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
      <FlockOverride device={device} />
      <SettingsEditor device={device} />
    </Page>
  );
}

export function DeviceSettingsPage(): ReactElement {
  return <RoutedDevice screen={DeviceSettings} />;
}
