import type { ReactElement } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { useApp } from './app-context';
import { NotFound } from './not-found';
import { screensFor } from './screens';
import { Guard } from './session/guard';
import { ScreenBoundary } from './shell/screen-boundary';
import { useFreshStart } from './shell/use-fresh-start';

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
