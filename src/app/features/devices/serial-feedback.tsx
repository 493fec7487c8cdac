import { useLingui } from '@lingui/react/macro';
import { CircleAlert, CircleCheck } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { SpinnerRing } from '../../../ui/spinner';
import type { Tone } from '../../../ui/tone';
import { errorText } from '../../base/error-text';
import type { SerialVerdict } from './use-serial-check';
import './serial-feedback.css';

export function SerialFeedback({ verdict }: { verdict: SerialVerdict }): ReactElement {
  const { t, i18n } = useLingui();
  const line = (tone: Tone, icon: ReactNode, text: ReactNode): ReactElement => (
    <span className="serial-feedback" data-tone={tone} role="status">
      {icon}
      <span>{text}</span>
    </span>
  );
  const invalid = (text: string): ReactElement => line('high', <CircleAlert />, text);

  switch (verdict.state) {
    case 'idle':
      return line('unknown', null, t`It is printed on the device's label.`);
    case 'checking':
      return line('unknown', <SpinnerRing />, t`Checking serial...`);
    case 'valid':
      return line(
        'ok',
        <CircleCheck />,
        <>
          {t`Valid company device`} · <bdi>{verdict.model}</bdi>
        </>,
      );
    case 'used':
      return invalid(errorText(i18n, { code: 'serial_in_use' }));
    case 'invalid':
      return invalid(errorText(i18n, { code: 'invalid_serial' }));
    case 'failed':
      return invalid(`${t`Serial validation failed`}. ${errorText(i18n, verdict.error)}`);
  }
}
