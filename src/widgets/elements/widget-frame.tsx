import type { I18n } from '@lingui/core';
import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { createI18n } from '../../i18n/create-i18n';
import type { Language } from '../../i18n/language';
import { loadWidgetMessages } from '../../i18n/widget-messages';
import { classNames } from '../../ui/class-names';
import { FarmRoot } from '../../ui/farm-root';
import type { Subject } from '../device-card/find-device';
import { type Emit, isInline, WIDGETS, type WidgetTag } from '../views/element-table';
import { INLINE_VIEWS } from '../views/inline-views';
import { attributeProblem } from './attributes';
import type { Drawing } from './drawing';
import { emit } from './events';
import { InlineBody } from './inline-body';
import { dataProblem, useProblemEvent } from './problems';
import type { HostProps } from './widget-element';
import './host.css';

/** Not in the catalogs, because it is what is left to say when they cannot be fetched. */
const NOT_LOADED = 'Farm data cannot be shown · تعذّر عرض بيانات المزرعة';

interface Parts extends Drawing {
  i18n: I18n;
}

async function loadDrawing(tag: WidgetTag): Promise<Drawing> {
  if (isInline(tag)) return { Body: InlineBody, View: await INLINE_VIEWS[tag]() };
  return (await import('./card-body')).cardDrawing(tag);
}

type LoadParts = (tag: WidgetTag, language: Language) => Promise<Parts>;

/** Fetches a widget's code and words together. A language has one instance, however many speak it. */
export function createPartsLoader(): LoadParts {
  const speakers: Partial<Record<Language, I18n>> = {};
  return async (tag, language) => {
    const [messages, drawing] = await Promise.all([loadWidgetMessages(language), loadDrawing(tag)]);
    speakers[language] ??= createI18n(language, messages);
    return { i18n: speakers[language], ...drawing };
  };
}

/** Keeps the old language until the new one has arrived, and for good if it never does. */
function useParts(load: LoadParts, tag: WidgetTag, language: Language): Parts | 'failed' | null {
  const [parts, setParts] = useState<Parts | 'failed' | null>(null);
  useEffect(() => {
    let isWanted = true;
    load(tag, language).then(
      (next) => isWanted && setParts(next),
      () => setParts((old) => old ?? 'failed'),
    );
    return () => {
      isWanted = false;
    };
  }, [load, tag, language]);
  return parts;
}

/** The component that an element renders: its body, inside what every widget has in common. */
export function createWidgetFrame(tag: WidgetTag, load: LoadParts): ComponentType<HostProps> {
  return function WidgetFrame(props: HostProps & Subject): ReactNode {
    const { host, states, surroundings } = props;
    const { store, language, theme, direction } = surroundings;
    const parts = useParts(load, tag, language);
    const problem =
      attributeProblem(host, WIDGETS[tag]) ??
      surroundings.problem ??
      (store && dataProblem(store, props));
    useProblemEvent(host, parts === 'failed' ? { code: 'load_failed' } : parts && problem);
    if (!parts) return null;
    if (parts === 'failed') return <span role="status">{NOT_LOADED}</span>;

    // A lost connection keeps the last values on show, grey. Any other problem takes their place.
    const hasLastValues = problem?.code === 'connection_lost' && store?.summary.value.data;
    const tell: Emit = (name, detail) => emit(host, name, detail);
    const isQuirks = document.compatMode === 'BackCompat';
    return (
      <div
        className={
          isInline(tag) ? 'widget-inline' : classNames('widget-reset', isQuirks && 'widget-quirks')
        }
      >
        <FarmRoot store={store} i18n={parts.i18n} theme={theme} direction={direction}>
          <parts.Body
            {...{ host, states }}
            View={parts.View}
            problem={hasLastValues ? null : problem}
            viewProps={{ ...props, emit: tell }}
          />
        </FarmRoot>
      </div>
    );
  };
}
