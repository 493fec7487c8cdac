import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Device } from '../../domain/api/devices';
import { Card } from '../../ui/card';
import { useFarmStore } from '../../ui/farm-context';
import { useApp } from '../app-context';
import { devicePath } from '../devices/device-paths';
import { KeyMaker } from '../devices/key-maker';
import { TestReading } from '../devices/test-reading';
import { useDevices } from '../devices/use-devices';
import { FullServerOnly } from '../session/full-server';
import { useMay } from '../session/may';
import { AdminSteps, DeviceStep } from './add-steps';
import { Step } from './step';
import './first-run-checklist.css';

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
          </>
        )}
      </Step>
      <Step title={t`Send a first reading`} state={hasKey ? 'current' : 'later'}>
        {hasKey && (
          <>
            <p>{t`Put the key in the device and switch it on. Its values appear here as they arrive.`}</p>
            <TestReading deviceKey={key} />
          </>
        )}
      </Step>
    </>
  );
}

/** Leads from an empty server to a first reading, and goes once any device has called. */
export function FirstRunChecklist(): ReactElement | null {
  const { t } = useLingui();
  const isAdmin = useApp().session.current.value?.user.role === 'admin';
  const latest = useFarmStore().summary.value.data?.latest_readings;
  const device = useDevices().data?.[0];
  const may = useMay();
  if (!latest || latest.some(({ connection }) => connection !== 'waiting')) return null;

  if (!may('manage')) {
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
        <FullServerOnly>
          <ConnectSteps key={device?.id} device={device} />
        </FullServerOnly>
      </ol>
    </Card>
  );
}
