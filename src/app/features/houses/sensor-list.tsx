import { useLingui } from '@lingui/react/macro';
import { Pencil, Sparkles, Thermometer, Unplug, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { House, HouseSensor } from '../../../domain/api/houses';
import { ALL_METRICS, type AnyMetric, factsOf } from '../../../domain/metrics/metrics';
import { isolateName } from '../../../i18n/isolate';
import { metricLabel, statusText, USE_NAMES } from '../../../i18n/metric-text';
import { Age } from '../../../ui/age';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { StatusIcon } from '../../../ui/icons';
import { Notice } from '../../../ui/notice';
import { StateMessage } from '../../../ui/state-message';
import { Only } from '../../base/access';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { SensorDialog } from './sensor-dialog';
import { SensorValue, sensorName, sensorPath, toneOf } from './sensor-value';

function NewSensor({ sensor }: { sensor: HouseSensor }): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const [isEditing, setEditing] = useState(false);
  const name = isolateName(i18n, sensorName(i18n, sensor));

  async function dismiss(): Promise<void> {
    await store.client.request(sensorPath(sensor), { method: 'PUT', body: {} });
    await store.refresh();
  }

  const actions = (
    <Only may="manage">
      <div className="house-buttons new-sensor-buttons">
        <Button onClick={() => setEditing(true)}>{t`Name it`}</Button>
        <Button
          variant="quiet"
          icon={X}
          aria-label={t`Dismiss`}
          busy={action.busy}
          onClick={() => action.run(dismiss)}
        />
      </div>
    </Only>
  );
  return (
    <>
      <Notice icon={Sparkles} title={t`New sensor: ${name}`} actions={actions}>
        · {metricLabel(i18n, sensor.metric)} · {i18n._(USE_NAMES[sensor.use])}
      </Notice>
      <ActionError action={action} title={t`Operation failed`} />
      {isEditing && <SensorDialog sensor={sensor} onClose={() => setEditing(false)} />}
    </>
  );
}

export function NewSensors({ house }: { house: House }): ReactElement[] {
  return house.sensors
    .filter(({ is_new }) => is_new)
    .map((sensor) => <NewSensor key={sensor.id} sensor={sensor} />);
}

function SensorStatus({ house, sensor }: { house: House; sensor: HouseSensor }): ReactElement {
  const { t, i18n } = useLingui();
  const { metric, status, use, value } = sensor;
  if (status === 'not_connected') return <Badge icon={Unplug}>{t`Not connected`}</Badge>;
  if (status === 'none' && use !== 'alarm') return <Badge>{i18n._(USE_NAMES[use])}</Badge>;
  if (status === 'none' && value !== null) return <Badge>{t`Not judged`}</Badge>;
  // A contact's value is already its status, in a word.
  const isWordless = factsOf(metric).states?.some((state) => state === status);
  return (
    <Badge tone={toneOf(sensor, house)} variant={status === 'normal' ? 'quiet' : 'soft'}>
      <StatusIcon status={status} />
      {!isWordless && statusText(i18n, metric, status)}
    </Badge>
  );
}

interface SensorRowProps {
  house: House;
  sensor: HouseSensor;
  saysMetric: boolean;
}

function SensorRow({ house, sensor, saysMetric }: SensorRowProps): ReactElement {
  const { t, i18n } = useLingui();
  const [isEditing, setEditing] = useState(false);
  const name = sensorName(i18n, sensor);
  const devices = useFarmStore().summary.value.data?.latest_readings;
  const device = devices?.find(({ device_id }) => device_id === sensor.device_id);
  const source = [
    saysMetric && metricLabel(i18n, sensor.metric),
    house.devices.length > 1 && device?.device_name,
    sensor.key,
  ]
    .filter((part) => part && part !== name && part !== sensor.metric)
    .map((part) => isolateName(i18n, String(part)))
    .join(' · ');
  const isShown = sensor.use !== 'off';
  return (
    <li className="sensor-row">
      <div className="sensor-row-name">
        <bdi>{name}</bdi>
        <span className="field-note">
          {source && <span>{source}</span>}
          {sensor.status === 'stale' && sensor.at && <Age since={sensor.at} />}
        </span>
      </div>
      <div className="sensor-row-state">
        {isShown && <SensorValue house={house} of={sensor} />}
        <SensorStatus house={house} sensor={sensor} />
      </div>
      <Only may="manage">
        <Button
          variant="quiet"
          icon={Pencil}
          aria-label={t`Edit ${name}`}
          onClick={() => setEditing(true)}
        />
      </Only>
      {isEditing && <SensorDialog sensor={sensor} onClose={() => setEditing(false)} />}
    </li>
  );
}

interface SensorCardProps {
  house: House;
  title: string;
  sensors: readonly HouseSensor[];
  /** The metric that they share, whose house value heads the card. */
  metric?: AnyMetric;
}

function SensorCard({ house, title, sensors, metric }: SensorCardProps): ReactElement {
  const { t } = useLingui();
  const whole = metric && house.values[metric];
  const aside = whole && (
    <>
      <span className="field-note">{t`House`}</span>
      <SensorValue house={house} of={{ ...whole, metric }} />
    </>
  );
  return (
    <Card aria-label={title} title={title} aside={aside}>
      <ul className="house-rows">
        {sensors.map((sensor) => (
          <SensorRow key={sensor.id} house={house} sensor={sensor} saysMetric={!metric} />
        ))}
      </ul>
    </Card>
  );
}

export function SensorList({ house }: { house: House }): ReactElement {
  const { t, i18n } = useLingui();
  if (house.sensors.length === 0) {
    return (
      <Card>
        <StateMessage icon={Thermometer} title={t`No sensors yet`}>
          {t`Each appears here with its first reading.`}
        </StateMessage>
      </Card>
    );
  }
  const groups = ALL_METRICS.map((metric) => ({
    metric,
    sensors: house.sensors.filter((sensor) => sensor.metric === metric),
  }));
  const several = groups.filter(({ sensors }) => sensors.length > 1);
  const single = groups.flatMap(({ sensors }) => (sensors.length === 1 ? sensors : []));
  const rest = several.length > 0 ? t`Other sensors` : t`Sensors`;
  return (
    <div className="house-page-pair">
      {several.map((group) => (
        <SensorCard
          key={group.metric}
          house={house}
          title={metricLabel(i18n, group.metric)}
          {...group}
        />
      ))}
      {single.length > 0 && <SensorCard house={house} title={rest} sensors={single} />}
    </div>
  );
}
