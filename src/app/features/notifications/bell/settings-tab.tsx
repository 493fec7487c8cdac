import type { ReactElement } from 'react';
import type { Bell } from '../../../../domain/api/notifications';
import type { Inbox } from '../inbox';
import { GeneralSettings } from './general-settings';
import { OfflineSettings } from './offline-settings';
import { PushSettings } from './push-settings';

/** Each change holds at once. There is no Save. */
export function SettingsTab({ inbox, bell }: { inbox: Inbox; bell: Bell }): ReactElement {
  const props = { settings: bell.settings, onChange: inbox.changeSettings };
  return (
    <>
      <GeneralSettings {...props} />
      <PushSettings {...props} />
      <OfflineSettings {...props} />
    </>
  );
}
