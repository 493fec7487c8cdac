import type { ReactElement, ReactNode } from 'react';
import { classNames } from '../../ui/class-names';
import { Fit } from '../../ui/fit';
import type { Tone } from '../../ui/tone';
import './tile.css';

/** How a house, or a farm, is doing. */
export interface TileState {
  tone: Tone;
  /** Filled for trouble that is known, edged for a doubt, and hatched where values are old. */
  look: 'calm' | 'filled' | 'edged' | 'hatched';
  icon: ReactElement;
}

export type TileSize = 'full' | 'compact';

interface TileProps {
  state: TileState;
  size: TileSize;
  name: ReactNode;
  /** The one number. */
  lead: ReactNode;
  note: ReactNode;
  foot?: ReactNode;
  hasLongFoot?: boolean;
}

/** One thing on a wall. It fills its cell, and each of its lines shrinks to fit. */
export function Tile({
  state,
  size,
  name,
  lead,
  note,
  foot,
  hasLongFoot,
}: TileProps): ReactElement {
  const isFull = size === 'full';
  return (
    <section
      className={`tile tile-${size}`}
      data-tone={state.tone}
      data-look={state.look}
      part={`house house-${state.tone}`}
    >
      <Fit max={isFull ? 1.3 : 1.15} className="tile-name">
        {state.icon}
        {name}
      </Fit>
      <Fit max={isFull ? 4.6 : 2.7} className="tile-lead">
        {lead}
      </Fit>
      <Fit max={state.look === 'calm' && isFull ? 0.9 : 1.15} className="tile-note">
        {note}
      </Fit>
      {foot && (
        <Fit max={0.8} className={classNames('tile-foot', hasLongFoot && 'tile-long-foot')}>
          {foot}
        </Fit>
      )}
    </section>
  );
}
