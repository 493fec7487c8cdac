import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import type { Device } from '../../../domain/api/devices';
import type { LatestReading } from '../../../domain/api/summary';
import { formatNumber } from '../../../i18n/numbers';
import { useFormats } from '../../../ui/farm-context';
import { Quantity } from '../../../ui/quantity';
import './device-facts.css';

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="device-fact">
      <dt>{label}</dt>
      <dd>
        <bdi>{children}</bdi>
      </dd>
    </div>
  );
}

/** What a device has said of itself. */
export function UnitFacts({ device }: { device: LatestReading }): ReactElement {
  const { t } = useLingui();
  const { battery, rssi, firmware } = device;
  return (
    <>
      {battery !== undefined && (
        <Fact label={t`Battery`}>
          <Quantity value={formatNumber(battery, 0)} unit="%" />
        </Fact>
      )}
      {rssi !== undefined && (
        <Fact label={t`Signal`}>
          <Quantity value={formatNumber(rssi, 0)} unit="dBm" />
        </Fact>
      )}
      {firmware && <Fact label={t`Firmware`}>{firmware}</Fact>}
    </>
  );
}

interface DeviceFactsProps {
  device: Device;
  /** More `Fact`s. */
  children?: ReactNode;
}

export function DeviceFacts({ device, children }: DeviceFactsProps): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  const { last_reading } = device;
  return (
    <dl className="device-facts">
      <Fact label={t`Device ID`}>{device.device_id}</Fact>
      <Fact label={t`Serial`}>{device.device_serial}</Fact>
      <Fact label={t`Model`}>{device.device_model}</Fact>
      <Fact label={t`Location`}>{device.location || t`Not specified`}</Fact>
      <Fact label={t`Total Readings`}>{formatNumber(device.reading_count)}</Fact>
      <Fact label={t`Last Reading`}>
        {last_reading ? formats.dateTime(Date.parse(last_reading)) : t`No readings yet`}
      </Fact>
      {children}
    </dl>
  );
}
