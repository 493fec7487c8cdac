import { useLingui } from '@lingui/react/macro';
import { Check, Plus } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { CataloguePage } from '../../../domain/api/catalogue';
import type { Device } from '../../../domain/api/devices';
import { FIRST_ADMIN_NAME } from '../../../domain/people/first-admin';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Only, useMay } from '../../base/access';
import { useApp } from '../../base/app-context';
import { devicePath, TOLD_PATH } from '../../base/paths';
import { CATALOGUE_PATH } from '../admin/catalogue/catalogue-path';
import { EntryDialog } from '../admin/catalogue/entry-dialog';
import { HeardMessages } from '../devices/connect/heard-messages';
import { KeyMaker } from '../devices/connect/key-maker';
import { TestReading } from '../devices/connect/test-reading';
import { DeviceDialog } from '../devices/device-dialog';
import { useDevices } from '../devices/use-devices';
import { isFirstRun } from './is-first-run';
import './first-run-checklist.css';

interface StepProps {
  title: string;
  state: 'done' | 'current' | 'later';
  children?: ReactNode;
}

function Step({ title, state, children }: StepProps): ReactElement {
  const { t } = useLingui();
  return (
    <li className="step" data-state={state} aria-current={state === 'current' ? 'step' : undefined}>
      <span className="step-mark">
        {state === 'done' && <Check role="img" aria-label={t`Done`} />}
      </span>
      <div className="step-body">
        <h3 className="step-title">{title}</h3>
        {children}
      </div>
    </li>
  );
}

/** Among the catalogue's newest, which is where one that was just added will be. */
function useFreeSerial(): string | undefined {
  const entries = useFarmStore().resource<CataloguePage>(CATALOGUE_PATH).value.data?.data;
  return entries?.find((one) => one.is_active && one.devices_count === 0 && !one.reserved_for)
    ?.device_serial;
}

interface DeviceStepProps extends Pick<StepProps, 'state'> {
  serial?: string;
}

function DeviceStep({ state, serial }: DeviceStepProps): ReactElement {
  const { t } = useLingui();
  const [isOpen, setOpen] = useState(false);
  return (
    <Step title={t`Add the device to your farm`} state={state}>
      {state === 'current' && (
        <>
          <p>{t`Enter the serial on its label and name its house. It must be listed in the administrator's catalogue.`}</p>
          <Button variant="primary" icon={Plus} onClick={() => setOpen(true)}>
            {t`Add Your First Device`}
          </Button>
        </>
      )}
      {isOpen && <DeviceDialog serial={serial} onClose={() => setOpen(false)} />}
    </Step>
  );
}

/** An admin lists a serial first, since an empty server has none to add. */
function AdminSteps({ hasDevice }: { hasDevice: boolean }): ReactElement {
  const { t } = useLingui();
  const [isOpen, setOpen] = useState(false);
  const serial = useFreeSerial();
  const isListed = hasDevice || serial !== undefined;
  const deviceState = isListed ? 'current' : 'later';
  return (
    <>
      <Step title={t`List a serial in the catalogue`} state={isListed ? 'done' : 'current'}>
        {!isListed && (
          <>
            <p>{t`Only a listed serial can be added to a farm. If the device has none, make one up.`}</p>
            <Button variant="primary" icon={Plus} onClick={() => setOpen(true)}>
              {t`Add a serial`}
            </Button>
          </>
        )}
        {isOpen && <EntryDialog onClose={() => setOpen(false)} />}
      </Step>
      <DeviceStep state={hasDevice ? 'done' : deviceState} serial={serial} />
    </>
  );
}

/** While the checklist shows, a device that has called has sent nothing usable. */
function RefusedCall(): ReactElement | null {
  const { t } = useLingui();
  const latest = useFarmStore().summary.value.data?.latest_readings;
  const caller = latest?.find(({ connection }) => connection !== 'waiting');
  if (!caller) return null;
  return (
    <>
      <Notice tone="warn">{t`The key works, but no usable reading has arrived yet.`}</Notice>
      <HeardMessages deviceId={caller.id} startsWatching />
    </>
  );
}

function ConnectSteps({ device }: { device: Device | undefined }): ReactElement {
  const { t } = useLingui();
  const [key, setKey] = useState<string | null>(null);
  const hasKey = key !== null || device?.has_key;
  const keyState = device ? 'current' : 'later';
  return (
    <>
      <Step title={t`Make the device's key`} state={hasKey ? 'done' : keyState}>
        {device && (
          <>
            <p>
              <bdi>{device.name}</bdi> · {t`The device sends its key with every reading.`}
            </p>
            <KeyMaker
              path={`${devicePath(device.id)}/key`}
              label={t`Device key`}
              replaces={device.has_key}
              onMade={setKey}
            />
            <p>
              <Link
                href={devicePath(device.id)}
                state={{ deviceKey: key }}
                style={{ color: 'inherit' }}
              >{t`Settings for Tasmota, ESPHome, LoRaWAN and others`}</Link>
            </p>
          </>
        )}
      </Step>
      <Step title={t`Send a first reading`} state={hasKey ? 'current' : 'later'}>
        {hasKey && (
          <>
            <p>{t`Put the key in the device and switch it on. Its values appear here as they arrive.`}</p>
            <TestReading deviceKey={key} />
            <RefusedCall />
          </>
        )}
      </Step>
    </>
  );
}

/** A basic server does not say, and has no such step. */
function TestStep({ isUntested }: { isUntested: boolean | undefined }): ReactElement | null {
  const { t } = useLingui();
  if (isUntested === undefined) return null;
  return (
    <Step title={t`Prove that an alarm reaches you`} state={isUntested ? 'later' : 'done'}>
      {isUntested && (
        <p>
          <Link href={TOLD_PATH} style={{ color: 'inherit' }}>{t`How I am told`}</Link>
        </p>
      )}
    </Step>
  );
}

/** A farm starts with its owner's name, which for the first admin is an English word. */
function NameHint({ farmName }: { farmName: string }): ReactElement | null {
  const { t, i18n } = useLingui();
  if (farmName !== FIRST_ADMIN_NAME) return null;
  const name = isolateName(i18n, farmName);
  return (
    <p className="field-note">
      {t`TVs and messages call this farm “${name}”.`}{' '}
      <Link href="/settings" style={{ color: 'inherit' }}>{t`Name the farm`}</Link>
    </p>
  );
}

/** Leads from an empty server to a first reading. After that, `ReachNotice` keeps its last step. */
export function FirstRunChecklist(): ReactElement | null {
  const { t } = useLingui();
  const isAdmin = useApp().session.current.value?.user.role === 'admin';
  const summary = useFarmStore().summary.value.data;
  const device = useDevices().data?.[0];
  const mayManage = useMay('manage');
  if (!summary || !isFirstRun(summary)) return null;

  if (!mayManage) {
    return (
      <Card
        title={t`No house is being watched yet.`}
        subtitle={t`Its values appear here once a manager has connected a device.`}
      />
    );
  }
  const hasDevice = summary.latest_readings.length > 0;
  const title = t`Get your first reading`;
  return (
    <Card aria-label={title} title={title} subtitle={t`No house is being watched yet.`}>
      <ol className="steps">
        {isAdmin ? (
          <AdminSteps hasDevice={hasDevice} />
        ) : (
          <DeviceStep state={hasDevice ? 'done' : 'current'} />
        )}
        <Only may="connect-devices">
          <ConnectSteps key={device?.id} device={device} />
        </Only>
        <TestStep isUntested={summary.reach_untested} />
      </ol>
      <NameHint farmName={summary.farm.name} />
    </Card>
  );
}
