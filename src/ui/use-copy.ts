import { type RefObject, useRef, useState } from 'react';

interface Copying {
  /** For the element that shows the text. */
  ref: RefObject<HTMLElement | null>;
  isCopied: boolean;
  copy(): Promise<void>;
}

export function useCopy(text: string): Copying {
  const ref = useRef<HTMLElement>(null);
  const [copiedText, setCopiedText] = useState<string | null>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopiedText(text);
    } catch {
      // A page without HTTPS has no clipboard, but may still copy what is selected.
      if (ref.current) getSelection()?.selectAllChildren(ref.current);
      if (document.execCommand('copy')) setCopiedText(text);
    }
  }

  return { ref, isCopied: copiedText === text, copy };
}
