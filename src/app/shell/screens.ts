import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import {
  BellRing,
  Bird,
  Building2,
  ChartLine,
  CodeXml,
  HeartPulse,
  LayoutDashboard,
  LayoutList,
  LogIn,
  type LucideIcon,
  RadioTower,
  Scale,
  Settings,
  ShieldCheck,
  Table2,
  Tv,
  UserPlus,
  Users,
} from 'lucide-react';
import type { ComponentType } from 'react';
import type { ServerFeature } from '../../store/adapting-client';
import { lazyPart } from '../../ui/failure-boundary';
import { type Access, isOffered } from '../base/access';
import type { SignedIn } from '../base/session';
import { Dashboard } from '../features/dashboard/dashboard';
import { LoginPage } from '../features/login/login-page';

export interface ScreenLink {
  label: MessageDescriptor;
  icon: LucideIcon;
  /** Puts the link in the 'More' menu. The bar itself has room for six. */
  inMore?: boolean;
  /** Gives it one of the four places in a phone's tab bar, where its name must be short. */
  tab?: MessageDescriptor;
  isForSeveralFarms?: boolean;
}

interface Screen {
  path: string;
  access: Access;
  component: ComponentType;
  /** Puts the screen in the navigation bar, for those who may open it. */
  link?: ScreenLink;
  /** Where the server does not offer this, it has no link and its address is not found. */
  needs?: ServerFeature;
}

/**
 * Every route, in the order of the navigation bar. Only the dashboard and the login belong in the
 * first load: give any other as a `lazyPart`.
 */
const SCREENS: readonly Screen[] = [
  {
    path: '/',
    access: 'signed-in',
    component: Dashboard,
    link: {
      label: msg`Dashboard`,
      icon: LayoutDashboard,
      tab: msg({ message: 'Dashboard', context: 'tab' }),
    },
  },
  {
    path: '/devices',
    access: 'signed-in',
    component: lazyPart(async () => (await import('../features/devices/devices-page')).DevicesPage),
    link: { label: msg`Devices`, icon: RadioTower, tab: msg`Devices` },
  },
  {
    path: '/devices/:deviceId',
    access: 'signed-in',
    component: lazyPart(async () => (await import('../features/devices/device-page')).DevicePage),
  },
  {
    path: '/devices/:deviceId/settings',
    access: 'manager',
    component: lazyPart(
      async () =>
        (await import('../features/devices/settings/device-settings-page')).DeviceSettingsPage,
    ),
  },
  {
    path: '/houses/:id',
    access: 'signed-in',
    needs: 'connect-devices',
    component: lazyPart(async () => (await import('../features/houses/house-page')).HousePage),
  },
  {
    path: '/sensor-health',
    access: 'signed-in',
    component: lazyPart(async () => (await import('../features/health/health-page')).HealthPage),
    link: {
      label: msg`Sensor Health`,
      icon: HeartPulse,
      tab: msg({ message: 'Sensor Health', context: 'tab' }),
    },
  },
  {
    path: '/charts',
    access: 'signed-in',
    component: lazyPart(async () => (await import('../features/charts/charts-page')).ChartsPage),
    link: { label: msg`Charts`, icon: ChartLine, tab: msg({ message: 'Charts', context: 'tab' }) },
  },
  {
    path: '/table',
    access: 'signed-in',
    component: lazyPart(async () => (await import('../features/table/table-page')).TablePage),
    link: { label: msg`Data`, icon: Table2 },
  },
  {
    path: '/farms',
    access: 'signed-in',
    needs: 'share-farm',
    component: lazyPart(async () => (await import('../features/farms/farms-page')).FarmsPage),
    link: { label: msg`All my farms`, icon: LayoutList, isForSeveralFarms: true },
  },
  {
    path: '/admin',
    access: 'admin',
    component: lazyPart(async () => (await import('../features/admin/admin-page')).AdminPage),
    link: { label: msg`Admin`, icon: ShieldCheck },
  },
  {
    path: '/flocks',
    access: 'signed-in',
    needs: 'keep-flocks',
    component: lazyPart(async () => (await import('../features/flocks/flocks-page')).FlocksPage),
    link: { label: msg`Flocks`, icon: Bird, inMore: true },
  },
  {
    path: '/flocks/:id/report',
    access: 'signed-in',
    needs: 'keep-flocks',
    component: lazyPart(async () => (await import('../features/report/report-page')).ReportPage),
  },
  {
    path: '/compare',
    access: 'signed-in',
    needs: 'share-farm',
    component: lazyPart(async () => (await import('../features/compare/compare-page')).ComparePage),
    link: { label: msg`Compare`, icon: Scale, inMore: true },
  },
  {
    path: '/team',
    access: 'manager',
    needs: 'share-farm',
    component: lazyPart(async () => (await import('../features/team/team-page')).TeamPage),
    link: { label: msg`Team`, icon: Users, inMore: true },
  },
  {
    path: '/organisations',
    access: 'signed-in',
    needs: 'share-farm',
    component: lazyPart(
      async () => (await import('../features/organisations/organisations-page')).OrganisationsPage,
    ),
    link: { label: msg`Organisations`, icon: Building2, inMore: true },
  },
  {
    path: '/organisations/:id',
    access: 'signed-in',
    needs: 'share-farm',
    component: lazyPart(
      async () => (await import('../features/organisations/organisation-page')).OrganisationPage,
    ),
  },
  {
    path: '/organisations/:organisation/displays/:id',
    access: 'signed-in',
    needs: 'share-farm',
    component: lazyPart(
      async () => (await import('../features/displays/display-page')).DisplayPage,
    ),
  },
  {
    path: '/displays',
    access: 'manager',
    needs: 'show-elsewhere',
    component: lazyPart(
      async () => (await import('../features/displays/displays-page')).DisplaysPage,
    ),
    link: { label: msg`Displays`, icon: Tv, inMore: true },
  },
  {
    path: '/displays/:id',
    access: 'manager',
    needs: 'show-elsewhere',
    component: lazyPart(
      async () => (await import('../features/displays/display-page')).DisplayPage,
    ),
  },
  {
    path: '/embed',
    access: 'manager',
    needs: 'show-elsewhere',
    component: lazyPart(async () => (await import('../features/embed/embed-page')).EmbedPage),
    link: { label: msg`Embed`, icon: CodeXml, inMore: true },
  },
  {
    path: '/how-i-am-told',
    access: 'signed-in',
    needs: 'follow-alarms',
    component: lazyPart(async () => (await import('../features/told/told-page')).ToldPage),
    link: { label: msg`How I am told`, icon: BellRing, inMore: true },
  },
  {
    path: '/settings',
    access: 'signed-in',
    needs: 'manage-accounts',
    component: lazyPart(
      async () => (await import('../features/settings/settings-page')).SettingsPage,
    ),
    link: { label: msg`Settings`, icon: Settings, inMore: true },
  },
  {
    path: '/login',
    access: 'signed-out',
    component: LoginPage,
    link: { label: msg`Login`, icon: LogIn },
  },
  {
    path: '/register',
    access: 'signed-out',
    component: lazyPart(async () => (await import('../features/login/register-page')).RegisterPage),
    link: { label: msg`Register`, icon: UserPlus },
  },
  {
    path: '/join',
    access: 'anyone',
    component: lazyPart(async () => (await import('../features/team/join-page')).JoinPage),
  },
  {
    path: '/reset-password',
    access: 'anyone',
    component: lazyPart(async () => (await import('../features/login/reset-page')).ResetPage),
  },
];

export function screensFor(signedIn: SignedIn | null): readonly Screen[] {
  return SCREENS.filter(({ needs }) => !needs || isOffered(signedIn, needs));
}
