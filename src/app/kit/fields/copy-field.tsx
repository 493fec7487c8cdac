import { useLingui } from '@lingui/react/macro';
import { Check, Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { useCopy } from '../../../ui/use-copy';
import '../../../ui/field.css';
import './fields.css';

interface CopyFieldProps {
  label: string;
  text: string;
}

/** Text to take elsewhere: a key, a link, a command. */
export function CopyField({ label, text }: CopyFieldProps): ReactElement {
  const { t } = useLingui();
  const { ref, isCopied, copy } = useCopy(text);
  return (
    <figure className="copy-field">
      <figcaption className="field-label">{label}</figcaption>
      <div className="copy-field-box">
        <code ref={ref} className="copy-field-text" dir="ltr">
          {text}
        </code>
        <Button icon={isCopied ? Check : Copy} aria-live="polite" onClick={copy}>
          {isCopied ? t`Copied` : t`Copy`}
        </Button>
      </div>
    </figure>
  );
}
