import { useLingui } from '@lingui/react/macro';
import { BellOff, WifiOff } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { useFormats } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';

interface OfflineNoticeProps {
  /** Which, in a house that has several. */
  names?: string;
  /** What follows from it. */
  children: ReactNode;
}

export function OfflineNotice({ names, children }: OfflineNoticeProps): ReactElement {
  const { t } = useLingui();
  return (
    <Notice
      tone="high"
      icon={WifiOff}
      role="note"
      title={names ? t`Not reporting: ${names}.` : t`This device has stopped reporting.`}
    >
      {children}
    </Notice>
  );
}

/** For an empty or paused house. A pause is the louder, because birds may be inside. */
export function QuietNotice({
  subject,
}: {
  subject: Pick<LatestReading, 'mode' | 'mode_until'>;
}): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  const isPaused = subject.mode === 'paused';
  const time = subject.mode_until && formats.dateTime(Date.parse(subject.mode_until));
  return (
    <Notice
      tone={isPaused ? 'warn' : 'unknown'}
      icon={BellOff}
      role="note"
      title={isPaused ? t`Alarms are paused.` : t`This house is empty.`}
    >
      {time ? t`No alarm is raised until ${time}.` : t`No alarm is raised for it.`}{' '}
      {!isPaused && t`Frost is the exception, if its alarm is set.`}
    </Notice>
  );
}
