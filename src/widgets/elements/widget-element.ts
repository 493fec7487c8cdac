import type { ReadonlySignal } from '@preact/signals-react';
import r2wc from '@r2wc/react-to-web-component';
import type { ComponentType } from 'react';
import { attributeName, type ElementSpec } from '../views/element-table';
import { adoptEarlyProperties, attributeText, parseAttribute } from './attributes';
import { sharedSheet } from './shared-sheet';
import { type Providers, type Surroundings, watchSurroundings } from './surroundings';

// r2wc's own state. These names are why its version is pinned.
const PROPS: unique symbol = Symbol.for('r2wc.props');
const RENDER: unique symbol = Symbol.for('r2wc.render');
const CONNECTED: unique symbol = Symbol.for('r2wc.connected');

interface R2wcElement extends HTMLElement {
  [PROPS]: Record<string, unknown>;
  [CONNECTED]: boolean;
  [RENDER](): void;
  container: ShadowRoot;
  connectedCallback(): void;
  disconnectedCallback(): void;
}

/** What an element gives its React component, beside its attributes. */
export interface HostProps {
  host: HTMLElement;
  /** What the page's `:state()` selectors match, in browsers that have them. */
  states: Set<string> | undefined;
  surroundings: Surroundings;
}

/** Wraps a component with r2wc, and mends the ways in which that differs from a native element. */
export function createWidgetElement(
  spec: ElementSpec,
  View: ComponentType<HostProps>,
  providers: ReadonlySignal<Providers>,
): CustomElementConstructor {
  const attributes = Object.entries(spec.attributes);
  const props = Object.fromEntries(
    attributes.map(([name, { type }]) => [name, type === 'boolean' ? type : 'string']),
  );
  const Base = r2wc(View, { shadow: 'open', props }) as new () => R2wcElement;

  return class extends Base {
    private stopWatching: (() => void) | undefined;

    constructor() {
      super();
      // r2wc starts out connected, so an attribute would mount a detached element, which polls.
      this[CONNECTED] = false;
      this[PROPS].host = this;
      this[PROPS].states = this.attachInternals?.().states;
      this.container.adoptedStyleSheets = [sharedSheet()];
    }

    override connectedCallback(): void {
      adoptEarlyProperties(this, spec);
      for (const [name, rule] of attributes) {
        this[PROPS][name] = parseAttribute(rule, attributeText(this, name));
      }
      this.stopWatching?.();
      this.stopWatching = watchSurroundings(this, providers, (surroundings) => {
        if (!this.isConnected) return;
        this[PROPS].surroundings = surroundings;
        super.connectedCallback();
      });
    }

    /** A move is a removal and an insertion in one task, and must not remount. */
    override disconnectedCallback(): void {
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.stopWatching?.();
        super.disconnectedCallback();
      });
    }

    /** r2wc's own ignores an empty value, and so both a bare attribute and a removed one. */
    attributeChangedCallback(changed: string, _old: string | null, text: string | null): void {
      for (const [name, rule] of attributes) {
        if (attributeName(name) !== changed) continue;
        this[PROPS][name] = parseAttribute(rule, text);
        // Or what a server rendered would come back when this one is removed.
        if (name !== changed) this.removeAttribute(name);
      }
      this[RENDER]();
    }
  };
}
