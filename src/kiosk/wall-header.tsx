import type { ReactElement } from 'react';
import { toIso } from '../domain/time';
import { useFarmStore, useFormats } from '../ui/farm-context';
import { Quantity } from '../ui/quantity';
import { SimulatedBadge } from '../ui/simulated-badge';
import './wall-header.css';

export interface WallHeaderProps {
  farmName: string;
}

/** The server's time in the farm's zone: a television's own clock is often wrong. */
function Clock(): ReactElement {
  const now = useFarmStore().now.value;
  const formats = useFormats();
  return (
    <time className="wall-clock" dateTime={toIso(now)}>
      <span className="wall-clock-date">{formats.date(now)}</span>
      <span className="wall-clock-time">
        <Quantity display value={formats.time(now)} />
      </span>
    </time>
  );
}

export function WallHeader({ farmName }: WallHeaderProps): ReactElement {
  return (
    <header className="wall-header">
      <h1 dir="auto">{farmName}</h1>
      <SimulatedBadge />
      <Clock />
    </header>
  );
}
