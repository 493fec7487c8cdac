import type { ReactElement, ReactNode } from 'react';
import './table.css';

export interface TableProps {
  label: string;
  /** Its `thead` and `tbody`. */
  children: ReactNode;
}

export function Table({ label, children }: TableProps): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="table-frame" aria-label={label} tabIndex={0}>
      <table className="table" part="table">
        {children}
      </table>
    </section>
  );
}
