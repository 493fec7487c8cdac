import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react';
import { type ComponentType, type ReactElement, type ReactNode, use } from 'react';
import { housesOf } from '../../domain/condition/shown-house';
import { type LoadMessages, languageOf } from '../../i18n/create-i18n';
import { houseName } from '../../i18n/device-name';
import { isolateName } from '../../i18n/isolate';
import {
  loadChartMessages,
  loadHealthMessages,
  loadTableMessages,
} from '../../i18n/widget-messages';
import { CardSubject } from '../../ui/card';
import { useFarmStore } from '../../ui/farm-context';
import { AlertList } from '../alert-list/alert-list';
import { DeviceCard } from '../device-card/device-card';
import { findSubject, type Subject } from '../device-card/find-device';
import type { CardTag, ViewProps } from './element-table';

/** A component whose code and words are fetched together, when it is first shown. */
function lazyWidget<Props extends object>(
  loadComponent: () => Promise<ComponentType<Props>>,
  loadMessages: LoadMessages = async () => ({}),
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

const Chart = lazyWidget(async () => (await import('../chart/chart')).Chart, loadChartMessages);
const HealthCard = lazyWidget(
  async () => (await import('../health-card/health-card')).HealthCard,
  loadHealthMessages,
);
const DataTable = lazyWidget(
  async () => (await import('../data-table/data-table')).DataTable,
  loadTableMessages,
);

const MAX_NAMED_HOUSES = 3;

/**
 * Names the houses that a card covers. It may stand among other houses' cards, and its token may
 * read only some of the farm, so 'All systems normal' must say of what.
 */
function Named({ children, ...subject }: Subject & { children: ReactNode }): ReactElement {
  const { i18n } = useLingui();
  const summary = useFarmStore().summary.value.data;
  const only = summary && findSubject(summary, subject);
  const houses = only ? [only] : summary ? housesOf(summary) : [];
  const count = houses.length;
  const names =
    count > MAX_NAMED_HOUSES
      ? i18n._(msg({ message: plural(count, { one: '# house', other: '# houses' }) }))
      : houses.map((house) => isolateName(i18n, houseName(i18n, house))).join(' · ');
  return <CardSubject value={names}>{children}</CardSubject>;
}

function DeviceCardView({ emit, deviceId, houseId }: ViewProps<'farm-device-card'>): ReactElement {
  return (
    <DeviceCard
      {...{ deviceId, houseId }}
      onSelect={(house) =>
        emit?.('farm-device-select', {
          deviceId: house.device_id,
          houseId: house.house_id,
        })
      }
    />
  );
}

function AlertsView({ emit, deviceId, houseId }: ViewProps<'farm-alerts'>): ReactElement {
  return (
    <Named {...{ deviceId, houseId }}>
      <AlertList
        {...{ deviceId, houseId }}
        onSelect={(alert) => emit?.('farm-alert-select', { alert })}
      />
    </Named>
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
  return (
    <Named {...{ deviceId, houseId }}>
      <Chart {...{ sensor, deviceId, houseId, range, from, to, controls }} title={heading} />
    </Named>
  );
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

/** Its `device-id` is only where its filter starts, and the filter names it. */
function TableView({ deviceId = '', houseId }: Subject): ReactElement {
  const table = (
    <DataTable
      key={houseId ?? deviceId}
      houseId={houseId}
      view={{ device: houseId ? '' : deviceId }}
    />
  );
  return houseId ? <Named houseId={houseId}>{table}</Named> : table;
}

/** Each turns its element's attributes into a shared component's props, and callbacks into events. */
export const CARD_VIEWS: {
  [Tag in CardTag]: ComponentType<ViewProps<Tag>>;
} = {
  'farm-overview': lazyWidget(async () => (await import('./house-views')).OverviewView),
  'farm-house-card': lazyWidget(async () => (await import('./house-views')).HouseCardView),
  'farm-device-card': DeviceCardView,
  'farm-alerts': AlertsView,
  'farm-chart': ChartView,
  'farm-health-card': HealthView,
  'farm-data-table': TableView,
};
