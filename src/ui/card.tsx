import {
  type ComponentProps,
  type Context,
  createContext,
  type ReactElement,
  type ReactNode,
  useContext,
} from 'react';
import { classNames } from './class-names';
import './card.css';

/** True in an element's shadow root, where the page may fill a card's slots. */
export const CardSlots: Context<boolean> = createContext(false);

/** The subtitle of cards that have none: whose data they show, where the page around may not say. */
export const CardSubject: Context<ReactNode> = createContext<ReactNode>(null);

interface CardProps extends Omit<ComponentProps<'section'>, 'title'> {
  title?: ReactNode;
  /** For a card that stands under another heading than the page's. */
  headingLevel?: number;
  subtitle?: ReactNode;
  /** Badges or controls, across from the title. */
  aside?: ReactNode;
}

export function Card(props: CardProps): ReactElement {
  const subject = useContext(CardSubject);
  const hasSlots = useContext(CardSlots);
  const { title, headingLevel, subtitle = subject, aside, className, children, ...rest } = props;
  const heading = title && (
    <h2 className="card-title" part="title" aria-level={headingLevel}>
      {title}
    </h2>
  );
  const header = hasSlots ? <slot name="header">{heading}</slot> : heading;
  return (
    <section className={classNames('card', className)} part="card" {...rest}>
      {title || aside ? (
        <div className="card-header" part="header">
          <div className="card-heading">
            {header}
            {subtitle && (
              <div className="card-subtitle" part="subtitle">
                {subtitle}
              </div>
            )}
          </div>
          {aside && <div className="card-aside">{aside}</div>}
          {hasSlots && <slot name="actions" />}
        </div>
      ) : (
        header
      )}
      {children}
    </section>
  );
}
