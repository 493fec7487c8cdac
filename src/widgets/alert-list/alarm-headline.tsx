import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { type AlarmFacts, alarmTitle } from '../../i18n/alarm-text';

/** Where and what: "House 1 · Temperature too high". */
export function AlarmHeadline({ alarm }: { alarm: AlarmFacts }): ReactElement {
  const { i18n } = useLingui();
  return (
    <>
      {alarm.device_name && (
        <>
          <bdi>{alarm.device_name}</bdi>
          {' · '}
        </>
      )}
      {alarmTitle(i18n, alarm)}
    </>
  );
}
