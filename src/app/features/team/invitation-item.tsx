import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import type { Invitation } from '../../../domain/api/team';
import { isolateName } from '../../../i18n/isolate';
import { useFormats } from '../../../ui/farm-context';
import { TermsLine } from './terms';

interface InvitationItemProps {
  /** A link for farms gives no role. */
  link: Pick<Invitation, 'name' | 'expires_at' | 'ends_on'> & { role: Invitation['role'] | null };
  revokeButton: (label: string) => ReactNode;
}

/** A link to a farm or an organisation that has not yet run out. */
export function InvitationItem({ link, revokeButton }: InvitationItemProps): ReactElement {
  const { t, i18n } = useLingui();
  const time = useFormats().dateTime(Date.parse(link.expires_at));
  const name = isolateName(i18n, link.name || t`Invitation`);
  return (
    <li className="team-row">
      <div className="team-who">
        <strong>{name}</strong>
        <span className="team-details">{t`The link works until ${time}`}</span>
      </div>
      {link.role && <TermsLine terms={{ role: link.role, ends_on: link.ends_on }} />}
      <div className="team-actions">{revokeButton(t`Revoke ${name}`)}</div>
    </li>
  );
}
