const UNSAVED = '[data-unsaved]:not([data-unsaved="false"])';

const screenOf = ({ pathname, search }: Location | HTMLAnchorElement): string => pathname + search;

/** A link that opens another screen in this tab, or another tab of the page. */
function leavesScreen({ target, ctrlKey, metaKey, shiftKey }: MouseEvent): boolean {
  if (!(target instanceof Element) || ctrlKey || metaKey || shiftKey) return false;
  if (target.closest('main [role="tab"][aria-selected="false"]')) return true;
  const link = target.closest<HTMLAnchorElement>('a[href]:not([download], [target])');
  return link?.origin === location.origin && screenOf(link) !== screenOf(location);
}

/**
 * Asks before a link, Back or a reload drops what is marked `data-unsaved`. The mark is `true`, or a
 * question of its own. Gives its own undoing.
 */
export function guardUnsavedForms(usualQuestion: string): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const hasUnsaved = (): boolean => document.querySelector(UNSAVED) !== null;
  let shown = screenOf(location);

  function mayLeave(): boolean {
    const mark = document.querySelector<HTMLElement>(UNSAVED)?.dataset.unsaved;
    return !mark || confirm(mark === 'true' ? usualQuestion : mark);
  }

  function onClick(event: MouseEvent): void {
    if (!leavesScreen(event) || mayLeave()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function noteScreen(): void {
    shown = screenOf(location);
  }

  // The address has changed already, so it is put back before the router hears of it.
  function onBack(event: Event): void {
    if (screenOf(location) !== shown && !mayLeave()) {
      event.stopImmediatePropagation();
      history.pushState(null, '', shown);
    }
    noteScreen();
  }

  addEventListener('click', onClick, options);
  addEventListener('popstate', onBack, options);
  // wouter sends these two.
  addEventListener('pushState', noteScreen, options);
  addEventListener('replaceState', noteScreen, options);
  addEventListener('beforeunload', (event) => hasUnsaved() && event.preventDefault(), options);
  return () => listening.abort();
}
