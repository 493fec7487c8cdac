import { signal } from '@preact/signals-react';
import { PROVIDER_TAG, WIDGETS, type WidgetTag } from './element-table';
import { createProviderElement } from './provider-element';
import type { Providers } from './surroundings';
import { createTranslations } from './translations';
import { createWidgetElement } from './widget-element';
import { createWidgetFrame } from './widget-frame';

/** Defines every element, unless another copy of the script already has. */
export function defineElements(defaultServer: string): void {
  if (customElements.get(PROVIDER_TAG)) return;

  const providers = signal<Providers>(new Map());
  const translations = createTranslations();
  // The provider comes first, so that no widget already on the page starts by missing it.
  customElements.define(PROVIDER_TAG, createProviderElement(providers, defaultServer));
  for (const tag of Object.keys(WIDGETS) as WidgetTag[]) {
    const View = createWidgetFrame(tag, translations);
    customElements.define(tag, createWidgetElement(WIDGETS[tag], View, providers));
  }
}
