import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { classNames } from './class-names';
import { SpinnerRing } from './spinner';
import './button.css';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  /** A button with an icon and no children needs an `aria-label`, which is its tooltip too. */
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses, but keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button(props: ButtonProps): ReactElement {
  const { variant = 'secondary', icon: Icon, busy, className, children, onClick, ...rest } = props;
  return (
    <button
      type="button"
      part="button"
      className={classNames('button', `button-${variant}`, !children && 'button-icon', className)}
      title={children ? undefined : props['aria-label']}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <SpinnerRing /> : Icon && <Icon />}
      {children}
    </button>
  );
}
