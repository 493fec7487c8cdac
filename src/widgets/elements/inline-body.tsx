import { useLingui } from '@lingui/react';
import { CircleAlert } from 'lucide-react';
import { type ReactElement, useLayoutEffect } from 'react';
import type { BodyProps } from './drawing';
import { problemText } from './problems';

/** A piece of a line of text. A problem takes a dash's room there, and is told in its tooltip. */
export function InlineBody({ View, host, states, problem, viewProps }: BodyProps): ReactElement {
  const { i18n } = useLingui();
  useLayoutEffect(() => {
    const status = host.shadowRoot?.querySelector('[data-status]')?.getAttribute('data-status');
    states?.clear();
    // Before `:state()`, Chromium had states that refused names like these.
    if (CSS.supports('selector(:state(a))')) states?.add(status ?? 'none');
  });

  if (!problem) return <View {...viewProps} />;
  const text = problemText(i18n, problem);
  return (
    <span className="piece" part="message" data-problem={problem.code} title={text}>
      — <CircleAlert />
      <span className="visually-hidden">{text}</span>
    </span>
  );
}
