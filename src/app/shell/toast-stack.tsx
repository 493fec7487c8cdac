import { useLingui } from '@lingui/react/macro';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import type { Tone } from '../../ui/tone';
import { useApp } from '../base/app-context';
import { TOAST_FADE_MS, type ToastType } from '../base/toasts';
import './toast-stack.css';

const TONES: Record<ToastType, Tone> = {
  critical: 'high',
  warning: 'warn',
  info: 'accent',
  success: 'ok',
  default: 'unknown',
};

export function ToastStack(): ReactElement {
  const { t } = useLingui();
  const { toasts } = useApp();
  return (
    <div className="toast-stack" aria-live="polite">
      {toasts.shown.value.map(({ id, message, type, durationMs, isClosing }) => (
        <div
          key={id}
          className="toast"
          data-type={type}
          data-tone={TONES[type]}
          style={{ opacity: isClosing ? 0 : 1, transitionDuration: `${TOAST_FADE_MS}ms` }}
        >
          <Notice
            tone={TONES[type]}
            role={type === 'critical' ? 'alert' : 'status'}
            actions={
              <Button
                variant="quiet"
                icon={X}
                aria-label={t`Dismiss`}
                onClick={() => toasts.close(id)}
              />
            }
          >
            {message}
          </Notice>
          <div className="toast-progress" style={{ animationDuration: `${durationMs}ms` }} />
        </div>
      ))}
    </div>
  );
}
