import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import type { Device } from '../../../domain/api/devices';
import { formatNumber } from '../../../i18n/numbers';
import { useFormats } from '../../../ui/farm-context';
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
