import type { I18n } from '@lingui/core';
import { useLingui } from '@lingui/react';
import { type ComponentType, type ReactElement, use } from 'react';
import { type LoadMessages, languageOf } from '../../i18n/create-i18n';
import {
  loadChartMessages,
  loadHealthMessages,
  loadTableMessages,
} from '../../i18n/widget-messages';
import { useFarmStore } from '../../ui/farm-context';
import { AlertList } from '../alert-list/alert-list';
import { DeviceCard } from '../device-card/device-card';
import { findSubject, type Subject } from '../device-card/find-device';
import type { WidgetProps, WidgetTag } from './element-table';
import { emit } from './events';

/** A component whose code and words are fetched together, when it is first shown. */
function lazyWidget<Props extends object>(
  loadComponent: () => Promise<ComponentType<Props>>,
  loadMessages: LoadMessages,
): ComponentType<Props> {
  const loads = new WeakMap<I18n, Promise<ComponentType<Props>>>();

  async function load(i18n: I18n): Promise<ComponentType<Props>> {
    const language = languageOf(i18n);
    const [component, messages] = await Promise.all([loadComponent(), loadMessages(language)]);
    i18n.load(language, messages);
    return component;
  }

  return function LazyWidget(props: Props): ReactElement {
    const { i18n } = useLingui();
    const loading = loads.get(i18n) ?? load(i18n);
    loads.set(i18n, loading);
    const Component = use(loading);
    return <Component {...props} />;
  };
}

type ViewProps<Tag extends WidgetTag> = WidgetProps<Tag> & { host: HTMLElement };

const Chart = lazyWidget(async () => (await import('../chart/chart')).Chart, loadChartMessages);
const HealthCard = lazyWidget(
  async () => (await import('../health-card/health-card')).HealthCard,
  loadHealthMessages,
);
const DataTable = lazyWidget(
  async () => (await import('../data-table/data-table')).DataTable,
  loadTableMessages,
);

function DeviceCardView({ host, deviceId, houseId }: ViewProps<'farm-device-card'>): ReactElement {
  return (
    <DeviceCard
      {...{ deviceId, houseId }}
      onSelect={(device) =>
        emit(host, 'farm-device-select', {
          deviceId: device.device_id,
          ...(houseId && { houseId }),
        })
      }
    />
  );
}

function AlertsView({ host, deviceId, houseId }: ViewProps<'farm-alerts'>): ReactElement {
  return (
    <AlertList
      {...{ deviceId, houseId }}
      onSelect={(alert) => emit(host, 'farm-alert-select', { alert })}
    />
  );
}

function ChartView(props: ViewProps<'farm-chart'>): ReactElement {
  const {
    sensor = 'temperature',
    deviceId,
    houseId,
    heading,
    range,
    from,
    to,
    controls = false,
  } = props;
  return <Chart {...{ sensor, deviceId, houseId, range, from, to, controls }} title={heading} />;
}

/** Health is a device's, so a house has a card for each. */
function HealthView({ deviceId = '', houseId }: Subject): ReactElement {
  const summary = useFarmStore().summary.value.data;
  const house = summary && findSubject(summary, { houseId });
  const ids = house?.devices.map(({ id }) => id) ?? [deviceId];
  return (
    <>
      {ids.map((id) => (
        <HealthCard key={id} deviceId={id} />
      ))}
    </>
  );
}

/** Each turns its element's attributes into a shared component's props, and callbacks into events. */
export const VIEWS: { [Tag in WidgetTag]: ComponentType<ViewProps<Tag>> } = {
  'farm-device-card': DeviceCardView,
  'farm-alerts': AlertsView,
  'farm-chart': ChartView,
  'farm-health-card': HealthView,
  'farm-data-table': ({ deviceId, houseId }) => (
    <DataTable
      key={houseId ?? deviceId}
      houseId={houseId}
      view={{ device: houseId ? '' : (deviceId ?? '') }}
    />
  ),
};
