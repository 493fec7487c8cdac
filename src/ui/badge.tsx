import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Tone } from './tone';
import './badge.css';

interface BadgeProps {
  tone?: Tone;
  /** `solid` is for trouble, and `quiet` for what is as it should be. */
  variant?: 'soft' | 'solid' | 'quiet';
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge(props: BadgeProps): ReactElement {
  const { tone = 'unknown', variant = 'soft', icon: Icon, children } = props;
  return (
    <span className={`badge badge-${variant}`} part="badge" data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}
