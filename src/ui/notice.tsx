import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Tone } from './tone';
import './notice.css';

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  actions?: ReactNode;
  /** `alert` interrupts a screen reader. `note` is never announced, and suits text that ticks. */
  role?: 'alert' | 'status' | 'note';
  children?: ReactNode;
}

const ICONS: Partial<Record<Tone, LucideIcon>> = {
  ok: CircleCheck,
  warn: TriangleAlert,
  high: CircleAlert,
};

/** A banner beside content that is still shown. */
export function Notice(props: NoticeProps): ReactElement {
  const { tone = 'accent', title, actions, role = 'status', children } = props;
  const Icon = props.icon ?? ICONS[tone] ?? Info;
  return (
    <div className="notice" part="notice" data-tone={tone} role={role}>
      <Icon />
      <div className="notice-text">
        {title && <strong className="notice-title">{title}</strong>} {children}
      </div>
      {actions}
    </div>
  );
}
