import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Bell } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import type { Alerts } from '../../../domain/api/alerts';
import { Badge } from '../../../ui/badge';
import { useFarmStore } from '../../../ui/farm-context';
import { SimulatedBadge } from '../../../ui/simulated-badge';
import { Tabs } from '../../../ui/tabs';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { AlertsTab } from './alerts-tab';
import { DevicesTab } from './devices-tab';
import './health-page.css';

const FETCHED_ALERTS = 50;

export function HealthPage(): ReactElement {
  const { t } = useLingui();
  const [search, setSearch] = useSearchParams();
  const tab = search.get('tab') === 'alerts' ? 'alerts' : 'devices';
  const alerts = useFarmStore().resource<Alerts>('/sensor-alerts', { limit: FETCHED_ALERTS }).value;
  const count = alerts.data?.unread_count ?? 0;
  const unread = count > 0 && (
    <Badge tone="accent" icon={Bell}>
      {t({ message: plural(count, { one: '# unread alert', other: '# unread alerts' }) })}
    </Badge>
  );
  const alertsLabel = (
    <>
      {t`Sensor Alerts`}{' '}
      {count > 0 && (
        <Badge tone="accent" variant="solid">
          {count}
        </Badge>
      )}
    </>
  );

  return (
    <Page
      title={t`Sensor Health Monitor`}
      details={
        <>
          <SimulatedBadge />
          {unread}
        </>
      }
    >
      <Tabs
        label={t`Sensor Health`}
        value={tab}
        onChange={(chosen) => setSearch({ tab: chosen })}
        tabs={[
          { value: 'devices', label: t`Device Health` },
          { value: 'alerts', label: alertsLabel },
        ]}
      >
        {tab === 'devices' ? (
          <DevicesTab />
        ) : (
          <Loaded
            resource={alerts}
            failureTitle={t`Failed to fetch sensor alerts`}
            retryLabel={t`Retry`}
          >
            {(data) => <AlertsTab {...data} />}
          </Loaded>
        )}
      </Tabs>
    </Page>
  );
}
