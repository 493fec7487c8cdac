import { useLingui } from '@lingui/react/macro';
import type { LucideIcon } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { ConfirmDialog } from './dialog';

interface RemoveButtonProps {
  /** Names the button and heads its question. */
  title: string;
  /** Names the button, where its row already says what it removes. */
  label?: string;
  confirmLabel: string;
  /** In place of the button's words. */
  icon?: LucideIcon;
  /** Under `/api`. */
  path: string;
  onRemoved?: () => void;
  /** What will come of it. */
  children: ReactNode;
}

/** Deletes something after asking. */
export function RemoveButton(props: RemoveButtonProps): ReactElement {
  const { title, label = title, confirmLabel, icon, path, onRemoved, children } = props;
  const { t } = useLingui();
  const store = useFarmStore();
  const [isAsking, setAsking] = useState(false);

  async function remove(): Promise<void> {
    await store.client.request(path, { method: 'DELETE' });
    if (onRemoved) onRemoved();
    else await store.refresh();
  }

  const ask = (): void => setAsking(true);
  return (
    <>
      {icon ? (
        <Button variant="quiet" icon={icon} aria-label={label} onClick={ask} />
      ) : (
        <Button onClick={ask}>{label}</Button>
      )}
      {isAsking && (
        <ConfirmDialog
          title={title}
          confirmLabel={confirmLabel}
          failureTitle={t`Operation failed`}
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          {children}
        </ConfirmDialog>
      )}
    </>
  );
}
