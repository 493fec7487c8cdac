import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { classNames } from './class-names';
import './card.css';

interface CardProps extends Omit<ComponentProps<'section'>, 'title'> {
  title?: ReactNode;
  /** For a card that stands under another heading than the page's. */
  headingLevel?: number;
  subtitle?: ReactNode;
  /** Badges or controls, across from the title. */
  aside?: ReactNode;
}

export function Card(props: CardProps): ReactElement {
  const { title, headingLevel, subtitle, aside, className, children, ...rest } = props;
  return (
    <section className={classNames('card', className)} part="card" {...rest}>
      {(title || aside) && (
        <div className="card-header" part="header">
          <div className="card-heading">
            {title && (
              <h2 className="card-title" part="title" aria-level={headingLevel}>
                {title}
              </h2>
            )}
            {subtitle && <div className="card-subtitle">{subtitle}</div>}
          </div>
          {aside && <div className="card-aside">{aside}</div>}
        </div>
      )}
      {children}
    </section>
  );
}
