import { useLingui } from '@lingui/react/macro';
import { WifiOff } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Notice } from '../../ui/notice';

export interface OfflineNoticeProps {
  /** What follows from it. */
  children: ReactNode;
}

export function OfflineNotice({ children }: OfflineNoticeProps): ReactElement {
  const { t } = useLingui();
  return (
    <Notice tone="high" icon={WifiOff} role="note" title={t`This device has stopped reporting.`}>
      {children}
    </Notice>
  );
}
