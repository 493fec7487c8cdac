import { type ReactElement, Suspense } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { Spinner } from '../ui/spinner';
import { NotFound } from './not-found';
import { screensFor } from './screens';
import { useFullServer } from './session/full-server';
import { Guard } from './session/guard';
import { ScreenBoundary } from './shell/screen-boundary';
import { useFreshStart } from './shell/use-fresh-start';

export function Routes(): ReactElement {
  const [path] = useLocation();
  const screens = screensFor(useFullServer());
  useFreshStart(path);
  return (
    <ScreenBoundary key={path}>
      <Suspense fallback={<Spinner />}>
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
      </Suspense>
    </ScreenBoundary>
  );
}
