import { useLingui } from '@lingui/react/macro';
import { KeyRound } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button } from '../../../../ui/button';
import { useFarmStore } from '../../../../ui/farm-context';
import { Notice } from '../../../../ui/notice';
import { ActionError } from '../../../kit/actions/failure-notice';
import { useAction } from '../../../kit/actions/use-action';
import { CopyField } from '../../../kit/fields/copy-field';
import './key-maker.css';

type MadeKey = { device_key: string } | { key: string };

interface KeyMakerProps {
  /** The call that makes the key. */
  path: string;
  label: string;
  /** Whether there is a key that a new one would end. */
  replaces: boolean;
  /** One that was made just now, on another screen. */
  made?: string | null;
  onMade?: (key: string) => void;
}

/** Makes a key and shows it, for the only time. It asks before it replaces one. */
export function KeyMaker(props: KeyMakerProps): ReactElement {
  const { path, label, replaces, onMade } = props;
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const [key, setKey] = useState(props.made);
  const [isAsking, setAsking] = useState(false);

  async function make(): Promise<void> {
    const answer = await store.client.request<MadeKey>(path, { method: 'POST' });
    const made = 'key' in answer ? answer.key : answer.device_key;
    setKey(made);
    onMade?.(made);
    void store.refresh();
  }

  if (key) {
    return (
      <div className="key-maker">
        <CopyField label={label} text={key} />
        <Notice icon={KeyRound}>{t`Copy the key now. It is not shown again.`}</Notice>
      </div>
    );
  }

  const replaceLabel = isAsking ? t`Yes, replace the key` : t`Replace key`;
  const replaceVariant = isAsking ? 'danger' : 'secondary';
  return (
    <div className="key-maker">
      {isAsking && (
        <Notice tone="warn" role="alert">
          {t`The old key stops working at once. A device that uses it cannot report until it has the new one.`}
        </Notice>
      )}
      <ActionError action={action} title={t`Failed to make the key`} />
      <div className="key-maker-buttons">
        <Button
          variant={replaces ? replaceVariant : 'primary'}
          icon={KeyRound}
          busy={action.busy}
          onClick={() => (replaces && !isAsking ? setAsking(true) : action.run(make))}
        >
          {replaces ? replaceLabel : t`Make key`}
        </Button>
        {isAsking && <Button onClick={() => setAsking(false)}>{t`Cancel`}</Button>}
      </div>
    </div>
  );
}
