import { useLingui } from '@lingui/react/macro';
import { Check, Copy } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { Button } from '../../../ui/button';
import '../../../ui/field.css';
import './fields.css';

interface CopyFieldProps {
  label: string;
  text: string;
}

/** Text to take elsewhere: a key, a link, a command. */
export function CopyField({ label, text }: CopyFieldProps): ReactElement {
  const { t } = useLingui();
  const code = useRef<HTMLElement>(null);
  const [copiedText, setCopiedText] = useState<string | null>(null);
  const isCopied = copiedText === text;

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopiedText(text);
    } catch {
      // A page without HTTPS has no clipboard, but may still copy what is selected.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      if (document.execCommand('copy')) setCopiedText(text);
    }
  }

  return (
    <figure className="copy-field">
      <figcaption className="field-label">{label}</figcaption>
      <div className="copy-field-box">
        <code ref={code} className="copy-field-text" dir="ltr">
          {text}
        </code>
        <Button icon={isCopied ? Check : Copy} aria-live="polite" onClick={copy}>
          {isCopied ? t`Copied` : t`Copy`}
        </Button>
      </div>
    </figure>
  );
}
