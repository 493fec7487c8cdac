import { connectPage } from '../../store/connections';
import { defineElements } from './define-elements';

// A server that renders a partner's page may import this too, and has no elements to define.
if (typeof customElements !== 'undefined') {
  defineElements(new URL(import.meta.url).origin, connectPage);
}
