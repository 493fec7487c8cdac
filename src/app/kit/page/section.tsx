import type { ReactElement, ReactNode } from 'react';
import '../../../ui/card.css';
import './section.css';

interface SectionProps {
  /** Its place in the address: `/settings#farm`. */
  id: string;
  title: string;
  description: string;
  children: ReactNode;
}

/** A card of settings, beside its heading. */
export function Section({ id, title, description, children }: SectionProps): ReactElement {
  return (
    <section id={id} className="settings-section" aria-labelledby={`${id}-title`}>
      <div className="settings-section-heading">
        <h2 id={`${id}-title`} className="card-title">
          {title}
        </h2>
        <p>{description}</p>
      </div>
      <div className="card">{children}</div>
    </section>
  );
}
