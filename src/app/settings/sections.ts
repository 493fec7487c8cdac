import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { ComponentType } from 'react';
import { FarmSection } from './farm-section';

export interface SettingsSection {
  /** Its place in the address: `/settings#farm`. */
  id: string;
  title: MessageDescriptor;
  description: MessageDescriptor;
  /** The page draws the heading and the card around it. */
  component: ComponentType;
}

/** The parts of `/settings`, from the top. */
export const SETTINGS_SECTIONS: readonly SettingsSection[] = [
  {
    id: 'farm',
    title: msg`Farm`,
    description: msg`Days in charts, tables and exports follow the farm's time zone.`,
    component: FarmSection,
  },
];
