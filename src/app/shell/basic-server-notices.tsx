import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { deviceName } from '../../i18n/device-name';
import { isolateName } from '../../i18n/isolate';
import { formatNumber } from '../../i18n/numbers';
import { dataGapsOf } from '../../store/adapting-client';
import { useFarmStore } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';

/** Says where the server leaves the screens short of the truth. */
export function DataGapNotices(): ReactElement | null {
  const { t, i18n } = useLingui();
  const [path] = useLocation();
  const { defaulted, rowCap } = dataGapsOf(useFarmStore().summary.value.data);
  const names = defaulted
    .map((one) => isolateName(i18n, deviceName(i18n, { ...one, device_name: one.name })))
    .join(' · ');
  const isCut = path === '/table' && rowCap !== null;
  const cap = isCut ? formatNumber(rowCap) : '';
  if (!names && !isCut) return null;
  return (
    <div className="shell-notices">
      {names && (
        <Notice tone="warn" role="status" title={t`Using the default limits`}>
          {t`The limits of these devices could not be loaded: ${names}`}
        </Notice>
      )}
      {isCut && (
        <Notice tone="unknown" role="note">
          {t`Without a start date, only the newest ${cap} readings of each device are shown and exported.`}
        </Notice>
      )}
    </div>
  );
}
