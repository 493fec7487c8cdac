import { useLingui } from '@lingui/react/macro';
import { Hand, History } from 'lucide-react';
import { type ReactElement, Suspense, useState } from 'react';
import type { Alert } from '../../domain/api/alerts';
import { Button } from '../../ui/button';
import { Spinner } from '../../ui/spinner';
import { Dialog } from '../forms/dialog';
import { lazyPart } from '../lazy-part';
import { useFullServer } from '../session/full-server';
import { ScreenBoundary } from '../shell/screen-boundary';
import { useAcknowledging } from './use-acknowledging';
import { useMayAcknowledge } from './use-may-acknowledge';
import './alarm-actions.css';

const Timeline = lazyPart(async () => (await import('./timeline')).Timeline);

/** Acknowledge and Timeline, for any row that shows an alarm. */
export function AlarmActions({ alert }: { alert: Alert }): ReactElement | null {
  const { t } = useLingui();
  const isFullServer = useFullServer();
  const mayAcknowledge = useMayAcknowledge();
  const { start, dialog } = useAcknowledging();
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
      {dialog}
      {showsTimeline && (
        <Dialog title={t`Timeline`} onClose={() => setShowsTimeline(false)}>
          <ScreenBoundary>
            <Suspense fallback={<Spinner />}>
              <Timeline alertId={alert.id} />
            </Suspense>
          </ScreenBoundary>
        </Dialog>
      )}
    </>
  );
}
