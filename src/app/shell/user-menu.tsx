import { useLingui } from '@lingui/react/macro';
import { Check, CircleUser, LogOut, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { OwnFarms } from '../../domain/api/team';
import type { SessionClaims } from '../../domain/people/accounts';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { useApp } from '../base/app-context';
import { ROLE_NAMES } from '../features/team/role-text';
import { useDisclosure } from '../kit/page/use-disclosure';

/** Shown only to someone who is in several farms. */
function FarmSwitcher({ onChoose }: { onChoose: () => void }): ReactElement | null {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const [, navigate] = useLocation();
  const farms = useFarmStore().resource<OwnFarms>('/farms').value.data?.farms ?? [];
  const openId = session.current.value?.farmId ?? farms[0]?.id;
  if (farms.length < 2) return null;

  function choose({ id, role }: OwnFarms['farms'][number]): void {
    session.chooseFarm(role === 'owner' ? null : id);
    navigate('/');
    onChoose();
  }

  return (
    <ul className="farm-switcher" aria-label={t`Your farms`}>
      {farms.map((farm) => (
        <li key={farm.id}>
          <Button variant="quiet" aria-current={farm.id === openId} onClick={() => choose(farm)}>
            <Check />
            <span>
              <bdi>{farm.name}</bdi> <small>{i18n._(ROLE_NAMES[farm.role])}</small>
            </span>
          </Button>
        </li>
      ))}
    </ul>
  );
}

interface UserMenuProps {
  user: SessionClaims;
}

export function UserMenu({ user }: UserMenuProps): ReactElement {
  const { t } = useLingui();
  const { session } = useApp();
  const [, navigate] = useLocation();
  const menu = useDisclosure<HTMLDivElement>();
  const isAdmin = user.role === 'admin';

  function logOut(): void {
    session.logOut();
    // With no origin, so that the next person starts on the dashboard.
    navigate('/login');
  }

  return (
    <div className="user-menu" ref={menu.ref}>
      <Button
        className="user-menu-opener"
        variant="quiet"
        icon={isAdmin ? ShieldCheck : CircleUser}
        aria-expanded={menu.isOpen}
        onClick={menu.toggle}
      >
        <bdi className="user-menu-name">{user.username}</bdi>
      </Button>
      {menu.isOpen && (
        <div className="user-menu-panel">
          <div className="user-menu-who">
            <strong>
              <bdi>{user.username}</bdi>
            </strong>
            {user.email && <bdi className="user-menu-email">{user.email}</bdi>}
            {isAdmin && <Badge tone="accent" icon={ShieldCheck}>{t`Administrator`}</Badge>}
          </div>
          <FarmSwitcher onChoose={menu.close} />
          <Button variant="quiet" onClick={logOut}>
            <LogOut className="mirrored" />
            {t`Logout`}
          </Button>
        </div>
      )}
    </div>
  );
}
