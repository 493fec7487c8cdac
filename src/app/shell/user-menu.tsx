import { useLingui } from '@lingui/react/macro';
import { CircleUser, LogOut, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { SessionClaims } from '../../domain/people/accounts';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { useApp } from '../base/app-context';
import { useDisclosure } from '../kit/page/use-disclosure';
import { FarmSwitcher } from './farm-switcher';
import './user-menu.css';

export interface UserMenuProps {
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
