import { signal } from '@preact/signals-react';
import type { Connect } from '../../store/connections';
import { PROVIDER_TAG, WIDGET_TAGS, WIDGETS } from '../views/element-table';
import { createProviderElement } from './provider-element';
import type { Providers } from './surroundings';
import { createWidgetElement } from './widget-element';
import { createPartsLoader, createWidgetFrame } from './widget-frame';

/** Defines every element, unless another copy of the script already has. */
export function defineElements(defaultServer: string, connect: Connect): void {
  if (customElements.get(PROVIDER_TAG)) return;

  const providers = signal<Providers>(new Map());
  const load = createPartsLoader();
  // The provider comes first, so that no widget already on the page starts by missing it.
  customElements.define(PROVIDER_TAG, createProviderElement(providers, defaultServer, connect));
  for (const tag of WIDGET_TAGS) {
    const View = createWidgetFrame(tag, load);
    customElements.define(tag, createWidgetElement(WIDGETS[tag], View, providers));
  }
}
