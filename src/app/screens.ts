import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { LayoutDashboard, LogIn, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import { Dashboard } from './dashboard/dashboard';
import { LoginPage } from './login/login-page';
import type { Access } from './session/access';

export interface Screen {
  path: string;
  access: Access;
  component: ComponentType;
  /** Puts the screen in the navigation bar, for those who may open it. */
  link?: { label: MessageDescriptor; icon: LucideIcon };
}

/**
 * Every route, in the order of the navigation bar. Only these two belong in the first load: give
 * any other as `lazy(() => import(…))`.
 */
export const SCREENS: readonly Screen[] = [
  {
    path: '/',
    access: 'signed-in',
    component: Dashboard,
    link: { label: msg`Dashboard`, icon: LayoutDashboard },
  },
  {
    path: '/login',
    access: 'signed-out',
    component: LoginPage,
    link: { label: msg`Login`, icon: LogIn },
  },
];
