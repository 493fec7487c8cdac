import { useLingui } from '@lingui/react';
import { CircleAlert } from 'lucide-react';
import { type ReactElement, useLayoutEffect } from 'react';
import type { InlineTag } from '../views/element-table';
import { INLINE_VIEWS } from '../views/inline-views';
import { type BodyProps, problemText } from './problems';

/** A piece of a line of text. A problem takes a dash's room there, and is told in its tooltip. */
export function InlineBody({ tag, host, states, problem, viewProps }: BodyProps): ReactElement {
  const { i18n } = useLingui();
  useLayoutEffect(() => {
    const status = host.shadowRoot?.querySelector('[data-status]')?.getAttribute('data-status');
    states?.clear();
    // Before `:state()`, Chromium had states that refused names like these.
    if (CSS.supports('selector(:state(a))')) states?.add(status ?? 'none');
  });

  const View = INLINE_VIEWS[tag as InlineTag];
  if (!problem) return <View {...viewProps} />;
  const text = problemText(i18n, problem);
  return (
    <span className="piece" part="message" data-problem={problem.code} title={text}>
      — <CircleAlert />
      <span className="visually-hidden">{text}</span>
    </span>
  );
}
