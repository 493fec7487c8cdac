import type { ReactElement } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { useApp } from '../base/app-context';
import { ScreenBoundary } from '../kit/page/screen-boundary';
import { Guard } from './guard';
import { NotFound } from './not-found';
import { screensFor } from './screens';
import { useFreshStart } from './use-fresh-start';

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
