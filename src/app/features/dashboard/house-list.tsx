import { useLingui } from '@lingui/react/macro';
import { ChevronDown } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { ShownHouse } from '../../../domain/condition/shown-house';
import { METRICS, type Metric } from '../../../domain/metrics/metrics';
import { houseName } from '../../../i18n/device-name';
import { isolateName } from '../../../i18n/isolate';
import { metricLabel } from '../../../i18n/metric-text';
import { AlertList } from '../../../widgets/alert-list/alert-list';
import { useHouseStates } from '../../../widgets/tiles/use-house-state';
import { useIsDesk } from '../../kit/page/use-is-desk';
import { AlarmActions } from '../alarms/alarm-actions';
import { HouseRow } from './house-row';
import { HouseSection } from './house-section';
import './house-list.css';

/** So many open cards fit a desk's first screen, and a farm this small starts with them open. */
const MAX_OPEN_ON_DESK = 2;

const toggleId = (houseId: string): string => `house-${encodeURIComponent(houseId)}`;

/** A screen reader gets each value's name with the value instead. */
function ColumnNames({ others }: { others: readonly Metric[] }): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <div className="house-columns" aria-hidden="true">
      <span>{t`Worst first`}</span>
      <span className="house-columns-lead">{metricLabel(i18n, 'temperature')}</span>
      <span className="house-row-night">{t`Last night`}</span>
      {others.map((metric) => (
        <span key={metric} className="house-row-value" data-column={metric}>
          {metricLabel(i18n, metric)}
        </span>
      ))}
    </div>
  );
}

interface HouseListProps {
  /** Worst first. */
  houses: readonly ShownHouse[];
  /** Stands under the alerts. */
  children: ReactNode;
}

/** A row for each house, which opens into its card, and the alerts, which lead to those. */
export function HouseList({ houses, children }: HouseListProps): ReactElement {
  const { t, i18n } = useLingui();
  const stateOf = useHouseStates();
  const isDesk = useIsDesk();
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  const startsOpen = houses.length <= (isDesk ? MAX_OPEN_ON_DESK : 1);
  const isOpen = ({ house_id }: ShownHouse): boolean => chosen[house_id] ?? startsOpen;
  const others = METRICS.filter(
    (metric) => metric !== 'temperature' && houses.some((house) => house[metric] !== undefined),
  );

  function show(houseId: string | null): void {
    if (houseId === null) return;
    setChosen({ ...chosen, [houseId]: true });
    const toggle = document.getElementById(toggleId(houseId));
    toggle?.focus({ preventScroll: true });
    toggle?.parentElement?.scrollIntoView();
  }

  return (
    <>
      <section className="house-list" aria-label={t`All Houses`}>
        {isDesk && !houses.every(isOpen) && <ColumnNames others={others} />}
        <ul>
          {houses.map((house) => {
            const id = house.house_id;
            const name = isolateName(i18n, houseName(i18n, house));
            const state = stateOf(house);
            return (
              <li key={id} className="house" data-tone={state.tone} data-open={isOpen(house)}>
                <button
                  type="button"
                  id={toggleId(id)}
                  className="house-toggle"
                  aria-label={t`Details of ${name}`}
                  aria-expanded={isOpen(house)}
                  onClick={() => setChosen({ ...chosen, [id]: !isOpen(house) })}
                >
                  <ChevronDown />
                </button>
                {isOpen(house) ? (
                  <HouseSection house={house} />
                ) : (
                  <HouseRow house={house} state={state} others={others} />
                )}
              </li>
            );
          })}
        </ul>
      </section>
      <div className="dashboard-side">
        <div id="alerts">
          <AlertList actions={AlarmActions} onSelect={(alert) => show(alert.house_id)} />
        </div>
        {children}
      </div>
    </>
  );
}
