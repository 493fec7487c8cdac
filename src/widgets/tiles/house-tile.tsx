import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { ArrowDownRight, ArrowRight, ArrowUpRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { directionOf } from '../../domain/condition/direction';
import { statusOf } from '../../domain/condition/farm-condition';
import { type ShownHouse, sensorsOf } from '../../domain/condition/shown-house';
import { isQuiet } from '../../domain/flocks/modes';
import { bandOf } from '../../domain/metrics/limits';
import {
  ALL_METRICS,
  type AnyMetric,
  factsOf,
  isMetric,
  METRICS,
  UNITS,
} from '../../domain/metrics/metrics';
import { houseName } from '../../i18n/device-name';
import { quietWord, shortFlockDayText } from '../../i18n/flock-text';
import { forecastText } from '../../i18n/forecast-text';
import { isolateNumber } from '../../i18n/isolate';
import { metricLabel } from '../../i18n/metric-text';
import { formatFixed, formatValue } from '../../i18n/numbers';
import { Age } from '../../ui/age';
import { StatusIcon } from '../../ui/icons';
import { metricIcon } from '../../ui/metric-icons';
import { Quantity } from '../../ui/quantity';
import { AllowedRange } from '../device-card/metric-tile';
import { useStatusWord } from '../device-card/use-status-word';
import { valueMarks } from '../device-card/value-marks';
import { hasValue, valueLabel, writtenValue } from '../device-card/written-value';
import { Tile, type TileSize } from './tile';
import { type HouseState, isMarked, needsLabel, useHouseState } from './use-house-state';
import './house-tile.css';

const ARROWS = { rising: ArrowUpRight, falling: ArrowDownRight, level: ArrowRight };
const MAX_NAME_BESIDE_FLOCK = 12;

interface ValueProps {
  house: ShownHouse;
  metric: AnyMetric;
}

/** What a screen reader says before a number. */
function Spoken({ house, metric }: ValueProps): ReactElement {
  const { i18n } = useLingui();
  const word = useStatusWord()(house, metric);
  return <span className="visually-hidden">{`${metricLabel(i18n, metric)}: ${word} `}</span>;
}

export function Lead({ house, metric }: ValueProps): ReactElement {
  const { t, i18n } = useLingui();
  const direction = directionOf(house, metric);
  const Arrow = direction && ARROWS[direction];
  const words = { rising: t`Rising`, falling: t`Falling`, level: t`Steady` };
  return (
    <div className="tile-value" part="value" dir="ltr" {...valueMarks(house, metric)}>
      <Spoken house={house} metric={metric} />
      <Quantity display value={writtenValue(i18n, house, metric)} />
      {hasValue(house, metric) && (
        <span className="tile-value-side" data-direction={direction}>
          <span className="tile-value-unit" part="unit">
            {' '}
            {UNITS[metric]}
          </span>
          {Arrow && <Arrow role="img" aria-label={words[direction]} strokeWidth={3} />}
        </span>
      )}
    </div>
  );
}

/** No icon tells the gases apart, or the contacts, so they go by their formulas and names. */
function SmallValue({ house, metric }: ValueProps): ReactElement {
  const { i18n } = useLingui();
  const { kind, unit, code } = factsOf(metric);
  const isGas = unit === 'ppm';
  const name = kind === 'contact' && metricLabel(i18n, metric);
  const Icon = metricIcon(metric);
  return (
    <span
      className="tile-small-value"
      dir={name ? undefined : 'ltr'}
      {...valueMarks(house, metric)}
    >
      <Spoken house={house} metric={metric} />
      {name || isGas ? <span aria-hidden="true">{name ? `${name}:` : code}</span> : <Icon />}
      <Quantity value={writtenValue(i18n, house, metric)} unit={isGas ? undefined : unit} />
      {isMarked(house, metric) && <StatusIcon status={statusOf(house, metric)} />}
    </span>
  );
}

/** Among forty tiles, a sign says it. */
function fromTarget(i18n: I18n, { temperature, flock }: ShownHouse, isFull: boolean): string {
  if (!flock || typeof temperature !== 'number') return '';
  const written = formatFixed(Math.abs(temperature - flock.target), 1);
  const sign = Number(written) === 0 ? '±' : temperature > flock.target ? '+' : '−';
  if (!isFull) return isolateNumber(i18n, `${sign}${written}°`);
  if (sign === '±') return i18n._(msg`On target`);
  const degrees = isolateNumber(i18n, `${written}°`);
  return i18n._(sign === '+' ? msg`${degrees} over target` : msg`${degrees} under target`);
}

interface NoteProps {
  house: ShownHouse;
  state: HouseState;
  isFull: boolean;
}

/** What is wrong, then how far the house is from its target, and how far apart its probes are. */
function Note({ house, state, isFull }: NoteProps): ReactElement {
  const { i18n } = useLingui();
  const { text, lead, look } = state;
  const isAboutHeat = lead === 'temperature' && look !== 'hatched' && !isQuiet(house);
  const isPastLimit = (metric: AnyMetric): boolean =>
    look === 'filled' && ['high', 'low'].includes(statusOf(house, metric));
  const forecast = isFull && house.forecast ? forecastText(i18n, house.forecast) : '';
  const target =
    isAboutHeat && (!text || (isFull && isPastLimit(lead))) ? fromTarget(i18n, house, isFull) : '';
  const words = [...new Set([text, quietWord(i18n, house), forecast, target])].filter(Boolean);

  const { min = null, max = null } = house.values[lead] ?? {};
  const hasSpread = sensorsOf(house, lead).length > 1 && min !== null && max !== null && min < max;
  const since = isFull && look === 'hatched' && !house.online && house.timestamp;
  let detail: ReactNode = since && <Age since={since} />;
  // Beside the words of another sensor's fault, the ends would be taken for that sensor's.
  const isOfLead = look === 'calm' || isPastLimit(lead) || Boolean(forecast);
  const hasRoom = isFull || words.length === 0;
  if (needsLabel(house, lead)) {
    detail ||= hasRoom && valueLabel(i18n, lead);
  } else if (hasSpread && isOfLead && hasRoom) {
    const ends = [min, max].map((end) => formatValue(lead, end));
    detail = <Quantity value={ends.join(' – ') + (lead === 'temperature' ? '°' : '')} />;
  } else if (isFull && isAboutHeat && words.length === 0 && house.temperature !== undefined) {
    detail = <AllowedRange metric="temperature" band={bandOf(lead, house.settings)} />;
  }
  return (
    <div className="house-tile-note">
      {words.length > 0 && <span part="status">{words.join(' · ')}</span>}
      {detail && <span className="house-tile-detail">{detail}</span>}
    </div>
  );
}

interface HouseTileProps {
  house: ShownHouse;
  size?: TileSize;
  /** In place of the house's own. */
  name?: ReactNode;
  /** In place of its other values. */
  foot?: ReactNode;
}

/** One number leads: the temperature, or the value that is wrong. */
export function HouseTile({ house, size = 'full', ...given }: HouseTileProps): ReactElement {
  const { i18n } = useLingui();
  const state = useHouseState(house);
  const isFull = size === 'full';
  const ownName = houseName(i18n, house);
  const flock = isFull && ownName.length <= MAX_NAME_BESIDE_FLOCK && !given.foot && house.flock;
  const hasAir = METRICS.some((metric) => house[metric] !== undefined);
  const others = (hasAir ? METRICS : ALL_METRICS).filter(
    (metric) => metric !== state.lead && house[metric] !== undefined,
  );
  // One line holds three calm values of the air, but not their marks, or contacts' names.
  const hasLongFoot =
    others.length > 1 &&
    (!isMetric(state.lead) || others.some((metric) => isMarked(house, metric)));
  const name = (
    <>
      <h3>
        <bdi>{given.name ?? ownName}</bdi>
      </h3>
      {flock && <span className="house-tile-flock">{shortFlockDayText(i18n, flock)}</span>}
    </>
  );
  const foot = (
    <div className="house-tile-others">
      {others.map((metric) => (
        <SmallValue key={metric} house={house} metric={metric} />
      ))}
    </div>
  );
  return (
    <Tile
      state={state}
      size={size}
      name={name}
      lead={<Lead house={house} metric={state.lead} />}
      note={<Note house={house} state={state} isFull={isFull} />}
      hasLongFoot={hasLongFoot && !given.foot}
      foot={isFull && (given.foot ?? (others.length > 0 && foot))}
    />
  );
}
