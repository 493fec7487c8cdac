import { effect, type ReadonlySignal } from '@preact/signals-react';
import {
  DEFAULT_LANGUAGE,
  type Direction,
  type Language,
  matchLanguage,
} from '../../i18n/language';
import type { FarmStore } from '../../store/farm-store';
import { THEME_CHOICES, type ThemeChoice } from '../../ui/theme';
import { PROVIDER, PROVIDER_TAG } from '../views/element-table';
import type { FarmProblem } from '../views/public-types';
import { attributeProblem } from './attributes';

/** What a provider gives its widgets. */
interface Feed {
  /** Null while it cannot connect. */
  store: FarmStore | null;
  /** Counts a widget as its own, until the result is called. */
  attach(): () => void;
}

export type Providers = ReadonlyMap<Element, Feed>;

/** What a widget takes from the page around it. */
export interface Surroundings {
  store: FarmStore | null;
  /** Why there is no store. */
  problem: FarmProblem | null;
  language: Language;
  /** Unset where it is the language's own. */
  direction: Direction | undefined;
  theme: ThemeChoice;
}

/** The element and all that it is shown inside, nearest first, through slots and shadow roots. */
function lineageOf(element: Element): Element[] {
  const { parentNode } = element;
  const outer = parentNode instanceof ShadowRoot ? parentNode.host : element.parentElement;
  const parent = element.assignedSlot ?? outer;
  return parent ? [element, ...lineageOf(parent)] : [element];
}

function providerOf(lineage: Element[], providers: Providers): Element | undefined {
  const nearest = lineage.find((element) => element.localName === PROVIDER_TAG);
  return nearest ?? (providers.size === 1 ? [...providers.keys()][0] : undefined);
}

function firstAttribute(elements: Element[], name: string): string | undefined {
  return elements.map((element) => element.getAttribute(name)?.trim()).find(Boolean);
}

/** A `dir` counts unless a nearer element names a language, which brings its own direction. */
function directionAmong(elements: Element[]): Direction | undefined {
  const nearest = elements.find((element) => element.matches('[dir], [lang]'));
  const direction = nearest?.getAttribute('dir')?.toLowerCase();
  return direction === 'rtl' || direction === 'ltr' ? direction : undefined;
}

function readSurroundings(widget: Element, providers: Providers): Surroundings {
  const lineage = lineageOf(widget);
  const provider = providerOf(lineage, providers);
  const own = provider ? [widget, provider] : [widget];
  const speakers = provider && lineage.includes(provider) ? lineage : [...own, ...lineage];
  const theme = firstAttribute(own, 'theme');
  const store = (provider && providers.get(provider)?.store) ?? null;
  const problem: FarmProblem | null = provider
    ? (attributeProblem(provider, PROVIDER) ?? (store ? null : { code: 'no_token' }))
    : { code: providers.size > 1 ? 'several_providers' : 'no_provider' };
  return {
    store,
    problem,
    language: matchLanguage(firstAttribute(speakers, 'lang')) ?? DEFAULT_LANGUAGE,
    direction: directionAmong(speakers),
    theme: THEME_CHOICES.find((name) => name === theme) ?? 'light',
  };
}

/** Reports a widget's surroundings now and whenever they change, until the result is called. */
export function watchSurroundings(
  widget: Element,
  providers: ReadonlySignal<Providers>,
  onChange: (surroundings: Surroundings) => void,
): () => void {
  return effect(() => {
    const current = providers.value;
    const report = (): void => onChange(readSurroundings(widget, current));
    const observer = new MutationObserver(report);
    for (const element of [...lineageOf(widget), ...current.keys()]) {
      observer.observe(element, { attributeFilter: ['lang', 'dir', 'theme'] });
    }
    report();
    const provider = providerOf(lineageOf(widget), current);
    const detach = provider && current.get(provider)?.attach();
    return () => {
      observer.disconnect();
      detach?.();
    };
  });
}
