import { useLingui } from '@lingui/react/macro';
import { ChevronDown, Microchip } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { housesOf, type ShownHouse } from '../../../domain/condition/shown-house';
import { METRICS } from '../../../domain/metrics/metrics';
import { houseName } from '../../../i18n/device-name';
import { isolateName } from '../../../i18n/isolate';
import { metricLabel } from '../../../i18n/metric-text';
import { useFarmStore } from '../../../ui/farm-context';
import { Spinner } from '../../../ui/spinner';
import { SimulatedBadge } from '../../../ui/status-badges';
import { shownMetrics } from '../../../widgets/device-card/shown-metrics';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { useIsDesk } from '../../kit/page/use-is-desk';
import { PageChart } from './page-chart';
import './charts-page.css';

interface HouseChartsProps {
  house: ShownHouse;
  startsOpen: boolean;
}

/** Its charts are fetched and drawn only while it is open. */
function HouseCharts({ house, startsOpen }: HouseChartsProps): ReactElement {
  const { i18n } = useLingui();
  const [isOpen, setOpen] = useState(startsOpen);
  const name = houseName(i18n, house);
  return (
    <section className="charts-house" data-open={isOpen}>
      <h3>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Microchip />
          <bdi>{name}</bdi>
          <ChevronDown />
        </button>
      </h3>
      {isOpen && (
        <div className="charts-grid">
          {shownMetrics(house).map((sensor) => (
            <PageChart
              key={sensor}
              sensor={sensor}
              houseId={house.house_id}
              title={`${metricLabel(i18n, sensor)} - ${isolateName(i18n, name)}`}
              headingLevel={4}
            />
          ))}
        </div>
      )}
    </section>
  );
}

function AllCharts({ houses }: { houses: readonly ShownHouse[] }): ReactElement {
  const { t } = useLingui();
  const isDesk = useIsDesk();
  return (
    <>
      <div className="charts-grid">
        {METRICS.map((sensor) => (
          <PageChart key={sensor} sensor={sensor} />
        ))}
      </div>
      {houses.length > 0 && <h2 className="charts-heading">{t`Device-Specific Analytics`}</h2>}
      <div className="charts-houses">
        {houses.map((house, place) => (
          <HouseCharts key={house.house_id} house={house} startsOpen={isDesk && place === 0} />
        ))}
      </div>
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
          {(data) => <AllCharts houses={housesOf(data)} />}
        </Loaded>
      ) : (
        <Spinner label={t`Loading devices...`} />
      )}
    </Page>
  );
}
