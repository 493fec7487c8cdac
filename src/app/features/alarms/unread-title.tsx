import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import './unread-title.css';

interface UnreadTitleProps {
  isRead: boolean;
  onRead: () => void;
  children: ReactNode;
}

/** A row's title, which marks it read. It stays a button, so the keyboard keeps its place. */
export function UnreadTitle({ isRead, onRead, children }: UnreadTitleProps): ReactElement {
  const { t } = useLingui();
  return (
    <button type="button" className="unread-title" aria-disabled={isRead} onClick={onRead}>
      {children}
      {!isRead && (
        <span
          className="unread-title-dot"
          role="img"
          aria-label={t`Unread. Press to mark as read.`}
        />
      )}
    </button>
  );
}
