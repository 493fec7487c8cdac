import { useLingui } from '@lingui/react/macro';
import { Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CataloguePage } from '../../../domain/api/catalogue';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { CATALOGUE_PATH } from '../admin/catalogue/catalogue-path';
import { EntryDialog } from '../admin/catalogue/entry-dialog';
import { DeviceDialog } from '../devices/device-dialog';
import { Step, type StepProps } from './step';

/** Among the catalogue's newest, which is where one that was just added will be. */
function useFreeSerial(): string | undefined {
  const entries = useFarmStore().resource<CataloguePage>(CATALOGUE_PATH).value.data?.data;
  return entries?.find((one) => one.is_active && one.devices_count === 0 && !one.reserved_for)
    ?.device_serial;
}

interface DeviceStepProps extends Pick<StepProps, 'state'> {
  serial?: string;
}

export function DeviceStep({ state, serial }: DeviceStepProps): ReactElement {
  const { t } = useLingui();
  const [isOpen, setOpen] = useState(false);
  return (
    <Step title={t`Add the device to your farm`} state={state}>
      {state === 'current' && (
        <>
          <p>{t`Enter the serial on its label and name its house. If the serial is refused, ask the administrator to list it.`}</p>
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
export function AdminSteps({ hasDevice }: { hasDevice: boolean }): ReactElement {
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
