import type { I18n } from '@lingui/core';
import { useLingui } from '@lingui/react';
import { type ComponentType, type ReactElement, use } from 'react';
import { type LoadMessages, languageOf } from '../../i18n/create-i18n';

/** A component whose code and words are fetched together, when it is first shown. */
export function lazyWidget<Props extends object>(
  loadComponent: () => Promise<ComponentType<Props>>,
  loadMessages: LoadMessages,
): ComponentType<Props> {
  const loads = new WeakMap<I18n, Promise<ComponentType<Props>>>();

  async function load(i18n: I18n): Promise<ComponentType<Props>> {
    const language = languageOf(i18n);
    const [component, messages] = await Promise.all([loadComponent(), loadMessages(language)]);
    i18n.load(language, messages);
    return component;
  }

  return function LazyWidget(props: Props): ReactElement {
    const { i18n } = useLingui();
    const loading = loads.get(i18n) ?? load(i18n);
    loads.set(i18n, loading);
    const Component = use(loading);
    return <Component {...props} />;
  };
}
