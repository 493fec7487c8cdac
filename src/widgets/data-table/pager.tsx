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
import { useArea } from '../../ui/use-area';
import { pageWindow } from './table-view';

const ARROWS = 4;
const BUTTON_EM = 2.25;
const DIGIT_EM = 0.65;

interface PagerProps {
  page: number;
  pages: number;
  onPage: (page: number) => void;
}

/** How many numbers fit between the arrows. A button's padding is about a digit wide. */
function roomIn(widthEm: number, page: number): number {
  const numberEm = Math.max(BUTTON_EM, (String(page).length + 1) * DIGIT_EM);
  return (widthEm - ARROWS * BUTTON_EM) / numberEm;
}

export function Pager({ page, pages, onPage }: PagerProps): ReactElement | null {
  const { t } = useLingui();
  const [area, areaRef] = useArea();
  if (pages <= 1) return null;
  const room = area ? roomIn(area.width, page) : undefined;

  function step(label: string, icon: LucideIcon, to: number): ReactElement {
    const canGo = to !== page && to >= 1 && to <= pages;
    return (
      <Button
        variant="quiet"
        className="mirrored"
        icon={icon}
        aria-label={label}
        // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
        aria-disabled={!canGo}
        onClick={() => canGo && onPage(to)}
      />
    );
  }

  return (
    <nav ref={areaRef} className="data-table-pager" part="pager" aria-label={t`Pages`}>
      {step(t`First page`, ChevronFirst, 1)}
      {step(t`Previous page`, ChevronLeft, page - 1)}
      {pageWindow(page, pages, room).map((number) => (
        <Button
          key={number}
          variant={number === page ? 'primary' : 'quiet'}
          aria-current={number === page ? 'page' : undefined}
          onClick={() => onPage(number)}
        >
          {number}
        </Button>
      ))}
      {step(t`Next page`, ChevronRight, page + 1)}
      {step(t`Last page`, ChevronLast, pages)}
    </nav>
  );
}
