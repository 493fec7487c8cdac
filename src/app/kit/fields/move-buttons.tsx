import { useLingui } from '@lingui/react/macro';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../../ui/button';

interface MoveButtonsProps<T> {
  list: readonly T[];
  item: T;
  name: string;
  onChange: (list: T[]) => void;
}

/** Up and down, for one item of a list. They are never `disabled`, which would drop the focus. */
export function MoveButtons<T>({ list, item, name, onChange }: MoveButtonsProps<T>): ReactElement {
  const { t } = useLingui();

  function button(by: -1 | 1, label: string): ReactElement {
    const place = list.indexOf(item) + by;
    const canMove = place >= 0 && place < list.length;
    const others = list.filter((other) => other !== item);
    return (
      <Button
        variant="quiet"
        icon={by < 0 ? ArrowUp : ArrowDown}
        aria-label={label}
        aria-disabled={!canMove}
        onClick={() =>
          canMove && onChange([...others.slice(0, place), item, ...others.slice(place)])
        }
      />
    );
  }

  return (
    <>
      {button(-1, t`Move up: ${name}`)}
      {button(1, t`Move down: ${name}`)}
    </>
  );
}
