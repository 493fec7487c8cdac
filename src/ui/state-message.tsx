import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Tone } from './tone';
import './state-message.css';

interface StateMessageProps {
  icon?: LucideIcon;
  title: ReactNode;
  tone?: Tone;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Stands in for content that is empty or could not be had. */
export function StateMessage(props: StateMessageProps): ReactElement {
  const { icon: Icon, title, tone = 'unknown', actions, children } = props;
  return (
    <div className="state-message" part="message" data-tone={tone} role="status">
      {Icon && (
        <span className="state-message-icon">
          <Icon />
        </span>
      )}
      <p className="state-message-title">{title}</p>
      {children && <div className="state-message-text">{children}</div>}
      {actions && <div className="state-message-actions">{actions}</div>}
    </div>
  );
}
