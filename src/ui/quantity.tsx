import type { ReactElement, ReactNode } from 'react';
import './quantity.css';

interface QuantityProps {
  /** Already written, such as `-2.5` or `20–30`. */
  value: string;
  unit?: string;
  /** For a large value that changes: it keeps its width, and its unit is smaller. */
  display?: boolean;
}

/** Readex Pro has no tabular figures of its own, so each digit is set in a cell of one width. */
function inCells(text: string): ReactNode[] {
  return Array.from(text, (character, place) =>
    /\d/.test(character) ? (
      <span key={place} className="quantity-digit">
        {character}
      </span>
    ) : (
      character
    ),
  );
}

/** A number and its unit, which read left to right in any language. */
export function Quantity({ value, unit, display }: QuantityProps): ReactElement {
  return (
    <bdi dir="ltr" className={display ? 'quantity quantity-display' : 'quantity'}>
      {display ? <span className="quantity-number">{inCells(value)}</span> : value}
      {unit && <span className="quantity-unit" part="unit">{` ${unit}`}</span>}
    </bdi>
  );
}
