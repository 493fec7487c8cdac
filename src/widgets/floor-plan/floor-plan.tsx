import { useLingui } from '@lingui/react/macro';
import type { CSSProperties, ReactElement } from 'react';
import type { HouseSensor } from '../../domain/api/houses';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { bandOf, limitAlarmOf } from '../../domain/metrics/limits';
import { UNITS } from '../../domain/metrics/metrics';
import { isTrouble } from '../../domain/metrics/status';
import { metricLabel, statusText } from '../../i18n/metric-text';
import { formatValue } from '../../i18n/numbers';
import { nameShortener } from '../../i18n/short-names';
import { Fit } from '../../ui/fit';
import { StatusIcon } from '../../ui/icons';
import { Quantity } from '../../ui/quantity';
import { concernTone } from '../../ui/tone';
import { useArea } from '../../ui/use-area';
import type { Area } from '../tiles/grid';
import { isProbe, type Position, spreadOut } from './places';
import { Warmth } from './warmth';
import '../tiles/tile.css';
import './floor-plan.css';

/** With the gap between two, at scale 1. */
const MARKER: Area = { width: 8, height: 3.6 };
const SCALES = [1.9, 1.6, 1.35, 1.15, 1];
/** Markers shrink before one is moved further than this along the house. */
const MAX_SHIFT = 0.08;
const MAX_LABEL = 12;

const isWrong = ({ status }: HouseSensor): boolean => isTrouble(status);
const isHeat = ({ metric }: HouseSensor): boolean => metric === 'temperature';

/** Those that have a place, and every temperature probe. The first get the best room. */
function probesOf({ sensors }: ShownHouse): HouseSensor[] {
  const rank = (sensor: HouseSensor): number =>
    Number(isWrong(sensor)) * 2 + Number(isHeat(sensor));
  return sensors
    .filter((sensor) => isProbe(sensor) && (sensor.position || (isHeat(sensor) && sensor.at)))
    .sort((a, b) => rank(b) - rank(a));
}

/** A plan of one probe that has no place would say nothing. */
export function hasPlan(house: ShownHouse): boolean {
  const probes = probesOf(house);
  return probes.length > 1 || probes.some(({ position }) => position);
}

interface MarkerProps {
  house: ShownHouse;
  sensor: HouseSensor;
  label: string;
  style?: CSSProperties;
}

function Marker({ house, sensor, label, style }: MarkerProps): ReactElement {
  const { i18n } = useLingui();
  const { metric, value, device_id } = sensor;
  const status = sensor.status === 'not_connected' ? 'none' : sensor.status;
  const limits = Object.values(bandOf(metric, house.settings));
  const doubt = status === 'stale' ? 'hatched' : 'edged';
  const trouble = limitAlarmOf(metric, status) ? 'filled' : doubt;
  return (
    <li
      className="floor-marker"
      style={style}
      data-look={isTrouble(status) ? trouble : 'calm'}
      data-tone={status === 'stale' ? 'unknown' : concernTone(metric, status)}
      data-house={house.house_id}
      data-device={device_id}
      data-metric={metric}
      data-status={status}
    >
      <Fit max={isHeat(sensor) ? 1.75 : 1.2}>
        <div className="floor-marker-value">
          {status !== 'none' && <StatusIcon status={status} />}
          <Quantity
            display
            value={value === null ? '—' : formatValue(metric, value, limits)}
            unit={value === null ? undefined : UNITS[metric]}
          />
        </div>
        <bdi className="floor-marker-label">{label}</bdi>
        <span className="visually-hidden"> {statusText(i18n, metric, status)}</span>
      </Fit>
    </li>
  );
}

/** The largest markers that stay near their places. */
function arrange(wanted: Position[], walls: Area): { scale: number; spots: (Position | null)[] } {
  let arranged = { scale: 1, spots: [] as (Position | null)[] };
  for (const scale of SCALES) {
    const marker = { width: MARKER.width * scale, height: MARKER.height * scale };
    const floor = { width: walls.width - marker.width, height: walls.height - marker.height };
    arranged = { scale, spots: spreadOut(wanted, floor, marker) };
    const isNear = (spot: Position | null, index: number): boolean =>
      spot !== null && Math.abs(spot.x - (wanted[index]?.x ?? 0)) <= MAX_SHIFT;
    if (marker.width * 4 <= walls.width && arranged.spots.every(isNear)) break;
  }
  return arranged;
}

/** A house from above, with each probe where it hangs. It fills the height that it is given. */
export function FloorPlan({ house }: { house: ShownHouse }): ReactElement {
  const { t, i18n } = useLingui();
  const [walls, wallsRef] = useArea();
  const probes = probesOf(house);
  const isDrawn = probes.some(({ position }) => position);
  const inside = isDrawn ? probes.filter(({ position }) => position) : probes;
  const inOrder = house.sensors.filter((sensor) => inside.includes(sensor));
  const wanted = inside.map(
    (sensor) =>
      sensor.position ?? { x: inOrder.indexOf(sensor) / Math.max(1, inside.length - 1), y: 0.5 },
  );
  const { scale, spots } = walls ? arrange(wanted, walls) : { scale: 1, spots: [] };
  const placed = inside.flatMap((sensor, index) => {
    const at = spots[index];
    return at ? { sensor, at } : [];
  });
  const beside = probes
    .filter((sensor) => !inside.includes(sensor))
    .slice(0, Math.floor((walls?.width ?? 0) / MARKER.width) - 1);
  const count = walls ? probes.length - placed.length - beside.length : 0;

  const nameOf = ({ label, metric }: HouseSensor): string => label ?? metricLabel(i18n, metric);
  const shorten = nameShortener(probes.map(nameOf), Math.floor(MAX_LABEL * Math.min(scale, 1.4)));
  const shortenBeside = nameShortener(probes.map(nameOf), MAX_LABEL);
  return (
    <div className="floor-plan" part="plan">
      {/* A picture of a building, which is the same way round in every language. */}
      <div className="floor-walls" dir="ltr" data-drawn={isDrawn} ref={wallsRef}>
        <div className="floor" style={{ fontSize: `${scale}em` }}>
          {placed.map(({ sensor, at }) => (
            <Warmth key={sensor.id} house={house} sensor={sensor} at={at} />
          ))}
          <ul aria-label={t`Plan`}>
            {placed.map(({ sensor, at }) => (
              <Marker
                key={sensor.id}
                {...{ house, sensor, label: shorten(nameOf(sensor)) }}
                style={{ left: `${at.x * 100}%`, top: `${at.y * 100}%` }}
              />
            ))}
          </ul>
        </div>
      </div>
      {(!isDrawn || inside.length < probes.length || count > 0) && (
        <div className="floor-beside">
          {inside.length < probes.length && (
            <ul aria-label={t`Not on the plan`}>
              {beside.map((sensor) => (
                <Marker
                  key={sensor.id}
                  {...{ house, sensor }}
                  label={shortenBeside(nameOf(sensor))}
                />
              ))}
            </ul>
          )}
          {!isDrawn && <span>{t`These probes have not been given their places yet.`}</span>}
          {count > 0 ? (
            <span>{t`And ${count} more`}</span>
          ) : (
            beside.length > 0 && <span>{t`Not on the plan`}</span>
          )}
        </div>
      )}
    </div>
  );
}
