import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ComponentType, type ReactElement, useEffect } from 'react';
import { type Ability, Only } from '../../base/access';
import { Page } from '../../kit/page/page';
import { Section } from '../../kit/page/section';
import { MembershipSection } from '../team/membership-section';
import { PasswordSection, ProfileSection } from './account-sections';
import { FarmSection } from './farm-section';
import { ReachSection } from './reach-section';
import { WebhooksSection } from './webhooks-section';

interface SettingsSection {
  /** Its place in the address: `/settings#farm`. */
  id: string;
  title: MessageDescriptor;
  description: MessageDescriptor;
  /** The page draws the heading and the card around it. */
  component: ComponentType;
  /** Left out for a role that lacks it. */
  may?: Ability;
}

/** The parts of `/settings`, from the top. */
const SETTINGS_SECTIONS: readonly SettingsSection[] = [
  {
    id: 'farm',
    title: msg`Farm`,
    description: msg`Days in charts, tables and exports follow the farm's time zone.`,
    component: FarmSection,
    may: 'manage',
  },
  {
    id: 'reach',
    title: msg`Who can be reached`,
    description: msg`Who hears of a critical alarm when the app is closed. Prove it with a test alarm.`,
    component: ReachSection,
    may: 'manage',
  },
  {
    id: 'webhooks',
    title: msg`Webhooks`,
    description: msg`Each alarm is also sent, signed, to these addresses. Use one to feed another system.`,
    component: WebhooksSection,
    may: 'manage',
  },
  {
    id: 'membership',
    title: msg`Your role`,
    description: msg`The farm's managers decide what you can do in it.`,
    component: MembershipSection,
    may: 'leave',
  },
  {
    id: 'profile',
    title: msg`Profile`,
    description: msg`Who you are, and how to reach you.`,
    component: ProfileSection,
  },
  {
    id: 'password',
    title: msg`Password`,
    description: msg`Changing it logs you out everywhere else. Devices and displays keep working.`,
    component: PasswordSection,
  },
];

export function SettingsPage(): ReactElement {
  const { t, i18n } = useLingui();
  // The browser looked for the section before this screen was loaded.
  useEffect(() => {
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, []);

  return (
    <Page title={t`Settings`}>
      {SETTINGS_SECTIONS.map(({ id, title, description, may, component: Content }) => (
        <Only key={id} may={may}>
          <Section id={id} title={i18n._(title)} description={i18n._(description)}>
            <Content />
          </Section>
        </Only>
      ))}
    </Page>
  );
}
