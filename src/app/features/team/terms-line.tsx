import { useLingui } from '@lingui/react/macro';
import { CalendarClock } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Member } from '../../../domain/api/team';
import { Badge } from '../../../ui/badge';
import { dayText } from './day-text';
import { ROLE_NAMES } from './role-text';
import './team.css';

export interface TermsLineProps {
  terms: Pick<Member, 'role' | 'ends_on'>;
  /** More badges. */
  children?: ReactNode;
}

export function TermsLine({ terms, children }: TermsLineProps): ReactElement {
  const { t, i18n } = useLingui();
  const day = terms.ends_on && dayText(i18n, terms.ends_on);
  return (
    <div className="team-badges">
      <Badge tone="accent">{i18n._(ROLE_NAMES[terms.role])}</Badge>
      {day && <Badge icon={CalendarClock}>{t`Until ${day}`}</Badge>}
      {children}
    </div>
  );
}
