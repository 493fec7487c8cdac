import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { formatNumber } from '../../i18n/numbers';
import { Button } from '../../ui/button';
import type { Selection } from './use-selection';

export function SelectionBar({ selection }: { selection: Selection }): ReactElement | null {
  const { t } = useLingui();
  const count = formatNumber(selection.rows.length);
  if (selection.rows.length === 0) return null;
  return (
    <div className="data-table-selection" part="selection">
      <span role="status">{t`${count} selected`}</span>
      <Button variant="quiet" onClick={() => selection.set(selection.rows, false)}>
        {t`Clear selection`}
      </Button>
    </div>
  );
}
