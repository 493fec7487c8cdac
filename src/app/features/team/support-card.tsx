import { useLingui } from '@lingui/react/macro';
import { LifeBuoy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { HOUR_MS } from '../../../domain/time/durations';
import { durationText } from '../../../i18n/age-text';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Select } from '../../../ui/select';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';

const PATH = '/team/support';
const HOURS = [1, 24, 72, 168];

/** `until` is null while the admins have no access. */
export function SupportCard({ until }: { until: string | null }): ReactElement {
  const { t, i18n } = useLingui();
  const { client } = useFarmStore();
  const formats = useFormats();
  const action = useAction();
  const announce = useAnnounce();
  const [hours, setHours] = useState('24');
  const time = until && formats.dateTime(Date.parse(until));

  async function grant(): Promise<void> {
    await client.request(PATH, { method: 'PUT', body: { hours: Number(hours) } });
    announce(t`Support access granted`);
  }

  async function end(): Promise<void> {
    await client.request(PATH, { method: 'DELETE' });
    announce(t`Support access ended`);
  }

  // One button in one place, so that it keeps the focus.
  return (
    <Card
      aria-label={t`Support access`}
      title={t`Support access`}
      subtitle={t`The server's administrators see whether your devices work, but no readings. For help with a problem, let them look at the farm for a while. They can change nothing, and the change log names each who looks.`}
    >
      <div className="team-support">
        {time ? (
          <Notice icon={LifeBuoy}>{t`Administrators can see this farm until ${time}.`}</Notice>
        ) : (
          <Select
            label={t`For how long`}
            value={hours}
            options={HOURS.map((each) => ({
              value: String(each),
              label: durationText(i18n, each * HOUR_MS),
            }))}
            onChange={setHours}
          />
        )}
        <Button busy={action.busy} onClick={() => action.run(time ? end : grant)}>
          {time ? t`End access now` : t`Grant access`}
        </Button>
      </div>
      <ActionError action={action} title={t`Operation failed`} />
    </Card>
  );
}
