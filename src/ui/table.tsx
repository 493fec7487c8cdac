import type { ReactElement, ReactNode } from 'react';
import './table.css';

interface TableProps {
  label: string;
  /** The columns' names. Without them, the children bring a `thead`. */
  headings?: readonly string[];
  children: ReactNode;
}

export function Table({ label, headings, children }: TableProps): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="table-frame" aria-label={label} tabIndex={0}>
      <table className="table" part="table">
        {headings && (
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
        )}
        {children}
      </table>
    </section>
  );
}
