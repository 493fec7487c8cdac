import { useLingui } from '@lingui/react/macro';
import { CloudOff, Hourglass, Inbox, UserPlus, Wifi, WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Summary } from '../../../domain/api/summary';
import { farmCondition } from '../../../domain/condition/farm-condition';
import { housesOf } from '../../../domain/condition/shown-house';
import { worstFirst } from '../../../domain/condition/urgency';
import type { ApiError } from '../../../store/http/api-error';
import { Badge } from '../../../ui/badge';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Spinner } from '../../../ui/spinner';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import { Outside } from '../../../widgets/device-card/other-values';
import { useApp } from '../../base/app-context';
import { errorText } from '../../base/error-text';
import { Page } from '../../kit/page/page';
import { RefreshButton } from '../../kit/page/refresh-button';
import { lazySection } from '../../kit/page/screen-boundary';
import { isFirstRun } from '../first-run/is-first-run';
import { FarmState } from './farm-state';
import { HouseList } from './house-list';
import { SystemOverview } from './system-overview';
import './dashboard.css';

interface DeviceCountsProps {
  summary: Summary;
}

/** Left out while the server does not answer, when nobody knows how many are connected. */
function DeviceCounts({ summary }: DeviceCountsProps): ReactElement | null {
  const { t } = useLingui();
  if (useFarmStore().link.value !== 'live') return null;
  const { online, offline, waiting } = farmCondition(housesOf(summary), summary.alarms).counts;
  return (
    <>
      <Badge tone={online > 0 ? 'ok' : 'unknown'} variant="quiet" icon={Wifi}>
        {t`${online} connected`}
      </Badge>
      <Badge
        tone={offline > 0 ? 'high' : 'unknown'}
        variant={offline > 0 ? 'solid' : 'quiet'}
        icon={WifiOff}
      >
        {t`${offline} offline`}
      </Badge>
      {waiting > 0 && <Badge variant="quiet" icon={Hourglass}>{t`${waiting} waiting`}</Badge>}
    </>
  );
}

interface LoadFailureProps {
  error: ApiError;
}

function LoadFailure({ error }: LoadFailureProps): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <Card>
      <StateMessage
        icon={CloudOff}
        tone="high"
        title={t`Unable to Load Data`}
        actions={<RefreshButton variant="primary" label={t`Try Again`} />}
      >
        <p>{t`Error: Failed to fetch dashboard data.`}</p>
        <p>{errorText(i18n, error)}</p>
        <ul>
          <li>{t`There may be no readings in this range.`}</li>
          <li>{t`The backend may not be running.`}</li>
          <li>{t`There may be database connection issues.`}</li>
        </ul>
      </StateMessage>
    </Card>
  );
}

/** The server has answered, so neither it nor its database is named as a cause. */
function NoData(): ReactElement {
  const { t } = useLingui();
  return (
    <Card>
      <StateMessage icon={Inbox} title={t`No readings yet`}>
        {t`There are no readings, because this farm has no device yet.`}
      </StateMessage>
    </Card>
  );
}

function Requests(): ReactElement | null {
  const { t } = useLingui();
  const { data } = useFarmStore().resource<{ users: unknown[] }>('/auth/pending-users').value;
  if (!data?.users.length) return null;
  return (
    <Notice role="note" icon={UserPlus} title={t`Someone has registered, and waits for approval.`}>
      <Link href="/admin" style={{ color: 'inherit' }}>{t`See the requests`}</Link>
    </Notice>
  );
}

/** Nothing else tells an admin of a registration. */
function WaitingUsers(): ReactElement | null {
  const isAdmin = useApp().session.current.value?.user.role === 'admin';
  return isAdmin ? <Requests /> : null;
}

const FirstRunChecklist = lazySection(
  async () => (await import('../first-run/first-run-checklist')).FirstRunChecklist,
);

export function Dashboard(): ReactElement {
  const { t } = useLingui();
  const { data: summary, error } = useFarmStore().summary.value;
  const title = t`Farm Dashboard`;
  if (!summary)
    return <Page title={title}>{error ? <LoadFailure error={error} /> : <Spinner />}</Page>;

  const hasDevices = summary.latest_readings.length > 0;
  return (
    <Page
      title={title}
      className={hasDevices ? 'dashboard' : undefined}
      details={
        <>
          {hasDevices && <FarmState summary={summary} />}
          {summary.farm.name && <bdi className="dashboard-farm">{summary.farm.name}</bdi>}
          <SimulatedBadge />
          {hasDevices && <DeviceCounts summary={summary} />}
          <Outside summary={summary} />
        </>
      }
      actions={<RefreshButton label={t`Refresh`} />}
    >
      {isFirstRun(summary) && <FirstRunChecklist />}
      <div className="dashboard-body">
        <WaitingUsers />
        {hasDevices ? (
          <HouseList houses={worstFirst(housesOf(summary))}>
            <SystemOverview summary={summary} />
          </HouseList>
        ) : (
          <NoData />
        )}
      </div>
    </Page>
  );
}
