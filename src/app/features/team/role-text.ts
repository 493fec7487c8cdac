import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { FarmRole, GivenRole } from '../../../domain/people/roles';

export const ROLE_NAMES: Record<FarmRole, MessageDescriptor> = {
  owner: msg`Owner`,
  manager: msg`Manager`,
  worker: msg`Worker`,
  viewer: msg`Viewer`,
};

export const ROLE_RIGHTS: Record<GivenRole, MessageDescriptor> = {
  manager: msg`Changes limits, flocks, devices and the team, and is told of alarms.`,
  worker: msg`Sees every house, is told of alarms and acknowledges them.`,
  viewer: msg`Sees every house. Changes nothing, and is sent no alarms.`,
};

export const ORGANISATION_RIGHTS: Record<GivenRole, MessageDescriptor> = {
  manager: msg`Changes limits, flocks, devices and teams, and runs the organisation.`,
  worker: msg`Sees every house, and can acknowledge alarms.`,
  viewer: ROLE_RIGHTS.viewer,
};
