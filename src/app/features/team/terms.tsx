import type { I18n } from '@lingui/core';
import { useLingui } from '@lingui/react/macro';
import { CalendarClock } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Member, Terms } from '../../../domain/api/team';
import { GIVEN_ROLES } from '../../../domain/people/roles';
import { languageOf } from '../../../i18n/create-i18n';
import { createFormats } from '../../../i18n/formats';
import { Badge } from '../../../ui/badge';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { ROLE_NAMES, ROLE_RIGHTS } from './role-text';
import './team.css';

interface TermsFieldsProps {
  value: Terms;
  onChange: (terms: Terms) => void;
}

export function TermsFields({ value, onChange }: TermsFieldsProps): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <>
      <div className="field">
        <Select
          label={t`Role`}
          value={value.role}
          options={GIVEN_ROLES.map((role) => ({ value: role, label: i18n._(ROLE_NAMES[role]) }))}
          onChange={(role) => onChange({ ...value, role })}
        />
        <p className="field-note">{i18n._(ROLE_RIGHTS[value.role])}</p>
      </div>
      <TextField
        type="date"
        label={t`Last day (optional)`}
        hint={t`Access and alarms end by themselves when this day is over.`}
        max="9999-12-31"
        value={value.ends_on ?? ''}
        onChange={(event) => onChange({ ...value, ends_on: event.target.value || null })}
      />
    </>
  );
}

/** A plain date, which no time zone may move. */
export function dayText(i18n: I18n, day: string): string {
  return createFormats(languageOf(i18n), 'UTC').date(Date.parse(day));
}

interface TermsLineProps {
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
