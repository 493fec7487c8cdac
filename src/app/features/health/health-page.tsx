import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Bell, Plus, RadioTower } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { Alerts } from '../../../domain/api/alerts';
import type { DeviceHealth } from '../../../domain/api/health';
import { deviceName } from '../../../i18n/device-name';
import type { Resource } from '../../../store/resource';
import { Badge } from '../../../ui/badge';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import { Tabs } from '../../../ui/tabs';
import { HealthCard } from '../../../widgets/health-card/health-card';
import { useHealth } from '../../../widgets/health-card/use-health';
import { Only } from '../../base/access';
import { devicePath } from '../../base/paths';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { AlertsTab } from './alerts-tab';
import './health-page.css';

/** A device with no score yet comes after those in trouble and before the sound ones. */
const UNSCORED_RANK = 89.5;

const rankOf = (health: DeviceHealth): number => health.latest_health_score ?? UNSCORED_RANK;

function HealthCards({ devices }: { devices: readonly DeviceHealth[] }): ReactElement {
  const { t, i18n } = useLingui();
  if (devices.length === 0) {
    const add = (
      <Link href="/devices" className="button button-primary">
        <Plus />
        {t`Add Your First Device`}
      </Link>
    );
    return (
      <Card>
        <StateMessage
          icon={RadioTower}
          tone="accent"
          title={t`No devices found`}
          actions={<Only may="manage">{add}</Only>}
        >{t`Each device gets a score here, with what is wrong with its sensors.`}</StateMessage>
      </Card>
    );
  }
  return (
    <div className="health-cards">
      {[...devices]
        .sort((a, b) => rankOf(a) - rankOf(b))
        .map(({ id, device_id, name }) => (
          <HealthCard
            key={id}
            deviceId={id}
            title={
              <Link href={devicePath(device_id)} className="health-card-link">
                <bdi>{deviceName(i18n, { device_id, device_name: name })}</bdi>
              </Link>
            }
          />
        ))}
    </div>
  );
}

/** A card for each device, lowest score first. */
function DevicesTab(): ReactElement {
  const { t } = useLingui();
  return (
    <Loaded
      resource={useHealth()}
      failureTitle={t`Failed to fetch device health data`}
      retryLabel={t`Retry`}
    >
      {(devices) => <HealthCards devices={devices} />}
    </Loaded>
  );
}

const FETCHED_ALERTS = 50;
const MAX_OPEN_ALERTS = 1000;

/** The newest, and after them any older one that is still open. */
function useAlerts(): Resource<Alerts> {
  const store = useFarmStore();
  const newest = store.resource<Alerts>('/sensor-alerts', { limit: FETCHED_ALERTS }).value;
  const listed = newest.data?.alerts ?? [];
  if (!newest.data || listed.length < FETCHED_ALERTS) return newest;
  const query = { limit: MAX_OPEN_ALERTS, open: true };
  const open = store.resource<Alerts>('/sensor-alerts', query).value.data?.alerts ?? [];
  const older = open.filter((alert) => !listed.some(({ id }) => id === alert.id));
  return { ...newest, data: { ...newest.data, alerts: [...listed, ...older] } };
}

export function HealthPage(): ReactElement {
  const { t } = useLingui();
  const [search, setSearch] = useSearchParams();
  const tab = search.get('tab') === 'alerts' ? 'alerts' : 'devices';
  const alerts = useAlerts();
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
