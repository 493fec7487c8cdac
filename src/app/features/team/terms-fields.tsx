import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Terms } from '../../../domain/api/team';
import { GIVEN_ROLES } from '../../../domain/people/roles';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { ROLE_NAMES, ROLE_RIGHTS } from './role-text';

export interface TermsFieldsProps {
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
