import { useLingui } from '@lingui/react/macro';
import { Hand, History } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Alert } from '../../../domain/api/alerts';
import { Button } from '../../../ui/button';
import { useMay } from '../../base/access';
import { Dialog } from '../../kit/dialogs/dialog';
import { lazySection } from '../../kit/page/screen-boundary';
import { useStartAcknowledging } from './acknowledge-dialog';
import './alarm-actions.css';

const Timeline = lazySection(async () => (await import('./timeline')).Timeline);

/** Acknowledge and Timeline, for any row that shows an alarm. */
export function AlarmActions({ alert }: { alert: Alert }): ReactElement | null {
  const { t } = useLingui();
  const isFullServer = useMay('follow-alarms');
  const mayAcknowledge = useMay('acknowledge');
  const start = useStartAcknowledging();
  const [showsTimeline, setShowsTimeline] = useState(false);
  if (!isFullServer) return null;

  return (
    <>
      <div className="alarm-actions">
        {mayAcknowledge && !alert.resolved_at && !alert.acknowledged_at && (
          <Button icon={Hand} onClick={() => start([alert])}>{t`Acknowledge`}</Button>
        )}
        <Button variant="quiet" icon={History} onClick={() => setShowsTimeline(true)}>
          {t`Timeline`}
        </Button>
      </div>
      {showsTimeline && (
        <Dialog title={t`Timeline`} onClose={() => setShowsTimeline(false)}>
          <Timeline alertId={alert.id} />
        </Dialog>
      )}
    </>
  );
}
