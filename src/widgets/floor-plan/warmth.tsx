import type { ReactElement } from 'react';
import type { HouseSensor } from '../../domain/api/houses';
import type { LatestReading } from '../../domain/api/summary';
import type { Position } from './places';
import './warmth.css';

/** Of the way from the target to a limit. Nearer than this, the floor has no colour. */
const QUIET_SHARE = 0.3;
const OPACITY_AT_LIMIT = 0.55;
const OPACITY_PAST_LIMIT = 0.85;

interface WarmthProps {
  house: Pick<LatestReading, 'settings' | 'flock'>;
  sensor: HouseSensor;
  at: Position;
}

/** Colours the floor about a probe, so that a warm end shows before it is past its limit. */
export function Warmth({ house, sensor, at }: WarmthProps): ReactElement | null {
  const { metric, value, status } = sensor;
  const isPast = status === 'high' || status === 'low';
  if (metric !== 'temperature' || value === null || !(isPast || status === 'normal')) return null;
  const { temperatureLow: low, temperatureHigh: high } = house.settings;
  const middle = house.flock?.target ?? (low + high) / 2;
  const share = (value - middle) / ((value > middle ? high : low) - middle);
  const nearness = Math.max(0, share - QUIET_SHARE) / (1 - QUIET_SHARE);
  const opacity = isPast ? OPACITY_PAST_LIMIT : nearness * OPACITY_AT_LIMIT;
  return (
    <span
      className="warmth"
      data-warmth={isPast ? status : value > middle ? 'warm' : 'low'}
      style={{ left: `${at.x * 100}%`, top: `${at.y * 100}%`, opacity }}
    />
  );
}
