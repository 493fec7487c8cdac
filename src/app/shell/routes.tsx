import { useLingui } from '@lingui/react/macro';
import { Signpost } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { Card } from '../../ui/card';
import { useFarmStore } from '../../ui/farm-context';
import { Spinner } from '../../ui/spinner';
import { StateMessage } from '../../ui/state-message';
import { type Access, mayOpen, useMay } from '../base/access';
import { useApp } from '../base/app-context';
import { Loaded } from '../kit/page/loaded';
import { Page } from '../kit/page/page';
import { ScreenBoundary } from '../kit/page/screen-boundary';
import { screensFor } from './screens';

function NotFound(): ReactElement {
  const { t } = useLingui();
  const home = <Link href="/" className="button button-primary">{t`Go to the dashboard`}</Link>;
  return (
    <Page title={t`Page not found`}>
      <Card>
        <StateMessage icon={Signpost} title={t`There is nothing at this address.`} actions={home} />
      </Card>
    </Page>
  );
}

interface GuardProps {
  access: Access;
  children: ReactNode;
}

/** The page that sent the user to log in, which rides in the history entry's state. */
function originOfLogin(): string {
  const from: unknown = history.state?.from;
  return typeof from === 'string' ? from : '/';
}

/** The role in another's farm comes with the summary. */
function AwaitedRole(): ReactNode {
  const { t } = useLingui();
  return (
    <Loaded resource={useFarmStore().summary.value} failureTitle={t`Unable to Load Data`}>
      {() => <Redirect to="/" replace />}
    </Loaded>
  );
}

function Guard({ access, children }: GuardProps): ReactNode {
  const { session } = useApp();
  const role = session.current.value?.user.role;
  const mayManage = useMay('manage');
  if (mayOpen(access, role, mayManage)) return children;
  if (role === undefined) {
    const from = `${location.pathname}${location.search}${location.hash}`;
    return <Redirect to="/login" state={{ from }} replace />;
  }
  if (access === 'manager') return <AwaitedRole />;
  // The user may have been made an admin since their token was issued.
  if (access === 'admin' && session.isChecking.value) return <Spinner />;
  return <Redirect to={access === 'signed-out' ? originOfLogin() : '/'} replace />;
}

/**
 * Starts a newly opened screen as a page load would: at the top, with the keyboard on its content.
 * Back and Forward keep their place, and so does a screen that only changes its filters.
 */
function useFreshStart(path: string): void {
  useEffect(() => {
    function restart(): void {
      if (location.pathname === path) return;
      scrollTo(0, 0);
      document.querySelector('main')?.focus({ preventScroll: true });
    }
    // wouter sends this event, since the browser tells nobody of a pushed address.
    addEventListener('pushState', restart);
    return () => removeEventListener('pushState', restart);
  }, [path]);
}

export function Routes(): ReactElement {
  const [path] = useLocation();
  const screens = screensFor(useApp().session.current.value);
  useFreshStart(path);
  return (
    <ScreenBoundary key={path}>
      <Switch>
        {screens.map(({ path, access, component: Screen }) => (
          <Route key={path} path={path}>
            <Guard access={access}>
              <Screen />
            </Guard>
          </Route>
        ))}
        <Route>
          <Guard access="signed-in">
            <NotFound />
          </Guard>
        </Route>
      </Switch>
    </ScreenBoundary>
  );
}
