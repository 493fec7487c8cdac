import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { AddressField } from '../../../kit/fields/server-address';

/** No gases: a device that lacks one would seem to have lost it after this reading. */
const SAMPLE = '{"temperature": 25, "humidity": 55}';

/** A line that sends one reading as the device would. Without the key it names a variable. */
export function TestReading({ deviceKey }: { deviceKey: string | null }): ReactElement {
  const { t } = useLingui();
  const line = (server: string): string =>
    [
      `curl ${server}/api/ingest`,
      `-H "Authorization: Bearer ${deviceKey ?? '$DEVICE_KEY'}"`,
      '-H "Content-Type: application/json"',
      `-d '${SAMPLE}'`,
    ].join(' ');
  return (
    <>
      <AddressField label={t`To try it, run this in a terminal`} text={line} />
      <p className="field-note">
        {t`These made-up values are stored like any reading. A real device also sends co2 and ammonia if it has them, and keeps sending: one that falls silent raises an alarm.`}
      </p>
    </>
  );
}
