import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Device } from '../../../domain/api/devices';
import { Badge } from '../../../ui/badge';
import { Card } from '../../../ui/card';
import { devicePath } from '../device-paths';
import { KeyMaker } from '../key-maker';
import { TestReading } from '../test-reading';

export function KeySection({ device }: { device: Device }): ReactElement {
  const { t } = useLingui();
  const [key, setKey] = useState<string | null>(null);
  const title = t`Key and how to connect`;
  return (
    <Card
      aria-label={title}
      title={title}
      subtitle={t`The device sends its key with every reading.`}
      aside={<Badge>{device.has_key || key ? t`Has a key` : t`No key yet`}</Badge>}
    >
      <KeyMaker
        path={`${devicePath(device.id)}/key`}
        label={t`Device key`}
        replaces={device.has_key}
        onMade={setKey}
      />
      <TestReading deviceKey={key} />
    </Card>
  );
}
