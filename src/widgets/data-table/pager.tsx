import { useLingui } from '@lingui/react/macro';
import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { pageWindow } from './table-view';

export interface PagerProps {
  page: number;
  pages: number;
  onPage: (page: number) => void;
}

export function Pager({ page, pages, onPage }: PagerProps): ReactElement | null {
  const { t } = useLingui();
  if (pages <= 1) return null;

  function step(label: string, icon: LucideIcon, to: number): ReactElement {
    const canGo = to !== page && to >= 1 && to <= pages;
    return (
      <Button
        variant="quiet"
        className="mirrored"
        icon={icon}
        aria-label={label}
        title={label}
        // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
        aria-disabled={!canGo}
        onClick={() => canGo && onPage(to)}
      />
    );
  }

  return (
    <nav className="data-table-pager" part="pager" aria-label={t`Pages`}>
      {step(t`First page`, ChevronFirst, 1)}
      {step(t`Previous page`, ChevronLeft, page - 1)}
      <span className="data-table-pages">
        {pageWindow(page, pages).map((number) => (
          <Button
            key={number}
            variant={number === page ? 'primary' : 'quiet'}
            aria-current={number === page ? 'page' : undefined}
            onClick={() => onPage(number)}
          >
            {number}
          </Button>
        ))}
      </span>
      {step(t`Next page`, ChevronRight, page + 1)}
      {step(t`Last page`, ChevronLast, pages)}
    </nav>
  );
}
