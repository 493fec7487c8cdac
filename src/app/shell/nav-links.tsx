import { useLingui } from '@lingui/react/macro';
import { ChevronDown, Menu, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { mayOpen, useMay } from '../base/access';
import { useApp } from '../base/app-context';
import { hasOtherFarms } from '../base/other-farms';
import { useDisclosure } from '../kit/page/use-disclosure';
import { useIsDesk } from '../kit/page/use-is-desk';
import { type ScreenLink, screensFor } from './screens';

interface Destination extends ScreenLink {
  path: string;
  isCurrent: boolean;
}

interface LinksProps {
  links: Destination[];
  /** A link to the open screen changes no route, and must still close its menu. */
  onFollow: () => void;
}

function Links({ links, onFollow }: LinksProps): ReactElement[] {
  const { i18n } = useLingui();
  return links.map(({ path, label, icon: Icon, isCurrent }) => (
    <Link
      key={path}
      href={path}
      className="nav-link"
      aria-current={isCurrent ? 'page' : undefined}
      onClick={onFollow}
    >
      <Icon />
      {i18n._(label)}
    </Link>
  ));
}

/** In the mobile menu its links stand with the others, and it has no button. */
function MoreMenu({ links, onFollow }: LinksProps): ReactElement {
  const { t } = useLingui();
  const menu = useDisclosure<HTMLDivElement>();
  const follow = (): void => {
    menu.close();
    onFollow();
  };
  return (
    <div className="nav-more" ref={menu.ref}>
      <button
        type="button"
        className="nav-link nav-more-opener"
        data-current={links.some((link) => link.isCurrent)}
        aria-expanded={menu.isOpen}
        onClick={menu.toggle}
      >
        {t`More`}
        <ChevronDown />
      </button>
      <div className="nav-more-links" data-open={menu.isOpen}>
        <Links links={links} onFollow={follow} />
      </div>
    </div>
  );
}

export function NavLinks({ role }: { role: string | undefined }): ReactElement {
  const { t } = useLingui();
  const [currentPath] = useLocation();
  const menu = useDisclosure<HTMLElement>();
  const isDesk = useIsDesk();
  const mayManage = useMay('manage');
  const signedIn = useApp().session.current.value;
  const links = screensFor(signedIn).flatMap(({ path, access, link }) => {
    const isCurrent = currentPath === path || currentPath.startsWith(`${path}/`);
    if (!link || !mayOpen(access, role, mayManage)) return [];
    if (!link.isForSeveralFarms) return [{ ...link, path, isCurrent }];
    // An admin's own link has the bar's last place.
    return hasOtherFarms(signedIn) ? [{ ...link, path, isCurrent, inMore: role === 'admin' }] : [];
  });
  const tabs = links.flatMap((link) =>
    link.tab ? { ...link, label: isDesk ? link.label : link.tab } : [],
  );
  const rest = links.filter((link) => !link.tab);
  const more = rest.filter((link) => link.inMore);
  const MenuIcon = menu.isOpen ? X : Menu;

  return (
    <nav className="nav" data-tabs={tabs.length > 0} ref={menu.ref}>
      <Links links={tabs} onFollow={menu.close} />
      <button
        type="button"
        className="nav-link nav-opener"
        data-current={tabs.length > 0 && rest.some((link) => link.isCurrent)}
        aria-expanded={menu.isOpen}
        onClick={menu.toggle}
      >
        <MenuIcon />
        {t`Menu`}
      </button>
      <div className="nav-links" data-open={menu.isOpen}>
        <Links links={rest.filter((link) => !link.inMore)} onFollow={menu.close} />
        {more.length > 0 && <MoreMenu links={more} onFollow={menu.close} />}
      </div>
    </nav>
  );
}
