import { useLingui } from '@lingui/react/macro';
import { Microchip } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { housesOf, type ShownHouse } from '../../../domain/condition/shown-house';
import { ALL_METRICS, isMetric, METRICS } from '../../../domain/metrics/metrics';
import { deviceName } from '../../../i18n/device-name';
import { isolateName } from '../../../i18n/isolate';
import { metricLabel } from '../../../i18n/metric-text';
import { useFarmStore } from '../../../ui/farm-context';
import { Spinner } from '../../../ui/spinner';
import { SimulatedBadge } from '../../../ui/status-badges';
import { Chart, type ChartProps } from '../../../widgets/chart/chart';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import './charts-page.css';

/** A screen above and below, so that a chart is ready before it is scrolled to. */
const NEAR = '100% 0px';

/** A chart that is fetched and drawn only near the screen. Away from it, it keeps its room. */
function NearbyChart(props: ChartProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const [away, setAway] = useState<{ minHeight?: number } | null>({});

  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { isIntersecting, boundingClientRect } of entries) {
          setAway(isIntersecting ? null : { minHeight: boundingClientRect.height });
        }
      },
      { rootMargin: NEAR },
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={frame} className="charts-frame" style={away ?? undefined}>
      <Chart {...props} paused={away !== null} />
    </div>
  );
}

function DeviceCharts({ device }: { device: ShownHouse }): ReactElement {
  const { i18n } = useLingui();
  const name = deviceName(i18n, device);
  const metrics = ALL_METRICS.filter((metric) => isMetric(metric) || device.values[metric]);
  return (
    <section>
      <h3 className="charts-device">
        <Microchip />
        <bdi>{name}</bdi>
      </h3>
      <div className="charts-grid">
        {metrics.map((sensor) => (
          <NearbyChart
            key={sensor}
            sensor={sensor}
            houseId={device.house_id}
            title={`${metricLabel(i18n, sensor)} - ${isolateName(i18n, name)}`}
            headingLevel={4}
          />
        ))}
      </div>
    </section>
  );
}

function AllCharts({ devices }: { devices: readonly ShownHouse[] }): ReactElement {
  const { t } = useLingui();
  return (
    <>
      <div className="charts-grid">
        {METRICS.map((sensor) => (
          <NearbyChart key={sensor} sensor={sensor} />
        ))}
      </div>
      {devices.length > 0 && <h2 className="charts-heading">{t`Device-Specific Analytics`}</h2>}
      {devices.map((device) => (
        <DeviceCharts key={device.house_id} device={device} />
      ))}
    </>
  );
}

export function ChartsPage(): ReactElement {
  const { t } = useLingui();
  const summary = useFarmStore().summary.value;
  return (
    <Page title={t`Sensor Data Analytics`} details={<SimulatedBadge />}>
      {summary.data || summary.error ? (
        <Loaded resource={summary} failureTitle={t`Failed to load devices`}>
          {(data) => <AllCharts devices={housesOf(data)} />}
        </Loaded>
      ) : (
        <Spinner label={t`Loading devices...`} />
      )}
    </Page>
  );
}
