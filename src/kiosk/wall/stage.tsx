import type { ReactElement, ReactNode } from 'react';
import type { DisplaySettings } from '../../domain/api/displays';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { brightnessAt, driftAt } from '../frame/burn-in';

export interface StageProps {
  dimming: DisplaySettings['dimming'];
  children: ReactNode;
}

/** Moves the picture a little as time goes by, and dims it at night. */
export function Stage({ dimming, children }: StageProps): ReactElement {
  const now = useFarmStore().now.value;
  const brightness = brightnessAt(dimming, useFormats().time(now));
  return (
    <div className="wall" style={driftAt(now)}>
      {children}
      {brightness < 1 && <div className="wall-shade" style={{ opacity: 1 - brightness }} />}
    </div>
  );
}
