import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Device } from '../../../domain/api/devices';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { useApp } from '../../base/app-context';
import { Only, useMay } from '../../base/may';
import { devicePath } from '../../base/paths';
import { HeardMessages } from '../devices/connect/heard-messages';
import { KeyMaker } from '../devices/connect/key-maker';
import { TestReading } from '../devices/connect/test-reading';
import { useDevices } from '../devices/use-devices';
import { AdminSteps, DeviceStep } from './add-steps';
import { isFirstRun } from './is-first-run';
import { Step } from './step';
import './first-run-checklist.css';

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

/** Leads from an empty server to a first reading, and goes once one has arrived. */
export function FirstRunChecklist(): ReactElement | null {
  const { t } = useLingui();
  const isAdmin = useApp().session.current.value?.user.role === 'admin';
  const latest = useFarmStore().summary.value.data?.latest_readings;
  const device = useDevices().data?.[0];
  const mayManage = useMay('manage');
  if (!latest || !isFirstRun(latest)) return null;

  if (!mayManage) {
    return (
      <Card
        title={t`No house is being watched yet.`}
        subtitle={t`Its values appear here once a manager has connected a device.`}
      />
    );
  }
  const hasDevice = latest.length > 0;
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
      </ol>
    </Card>
  );
}
