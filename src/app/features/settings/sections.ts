import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { ComponentType } from 'react';
import type { Ability } from '../../base/may';
import { MembershipSection } from '../team/membership-section';
import { FarmSection } from './farm-section';
import { PasswordSection } from './password-section';
import { ProfileSection } from './profile-section';
import { ReachSection } from './reach-section';
import { WebhooksSection } from './webhooks-section';

export interface SettingsSection {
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
export const SETTINGS_SECTIONS: readonly SettingsSection[] = [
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
    description: msg`Each alarm is also sent, signed, to these addresses. Use one to reach SMS, a phone call or a chat.`,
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
