import { useLingui } from '@lingui/react/macro';
import { Check, Copy } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button } from '../../ui/button';
import { useCopy } from '../../ui/use-copy';

/** Translates a sentence of the guide, and sets what is between backticks as code. */
export function Prose({ text }: { text: string }): ReactElement {
  const { i18n } = useLingui();
  const pieces = i18n._(text).split('`');
  return (
    <>
      {pieces.map((piece, place) =>
        place % 2 === 1 ? (
          <code key={place} dir="ltr">
            {piece}
          </code>
        ) : (
          piece
        ),
      )}
    </>
  );
}

export function CodeBlock({ text }: { text: string }): ReactElement {
  const { t } = useLingui();
  const { ref, isCopied, copy } = useCopy(text);
  return (
    <div className="gallery-code" dir="ltr">
      <Button
        variant="quiet"
        icon={isCopied ? Check : Copy}
        aria-label={isCopied ? t`Copied` : t`Copy`}
        onClick={copy}
      />
      <pre>
        <code ref={ref}>{text}</code>
      </pre>
    </div>
  );
}

interface TermsProps {
  title: string;
  /** Each name with what it means. */
  terms: [string, ReactNode][];
}

export function Terms({ title, terms }: TermsProps): ReactElement | null {
  if (terms.length === 0) return null;
  return (
    <div className="gallery-terms">
      <h3>{title}</h3>
      <dl>
        {terms.map(([name, meaning]) => (
          <div key={name}>
            <dt>
              <code dir="ltr">{name}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface SectionProps {
  id: string;
  title: ReactNode;
  children: ReactNode;
}

export function Section({ id, title, children }: SectionProps): ReactElement {
  return (
    <section className="gallery-section" aria-labelledby={id}>
      <h2 id={id} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </section>
  );
}
