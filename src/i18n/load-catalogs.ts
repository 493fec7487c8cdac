import type { Messages } from '@lingui/core';
import type { LoadMessages } from './create-i18n';

export interface Catalog {
  messages: Messages;
}

/** Fetches those of the files that are in one language, and joins them. */
export function loadCatalogs(files: Record<string, () => Promise<Catalog>>): LoadMessages {
  return async (language) => {
    const wanted = Object.entries(files).filter(([path]) => path.endsWith(`.${language}.po`));
    const catalogs = await Promise.all(wanted.map(([, load]) => load()));
    return Object.assign({}, ...catalogs.map((catalog) => catalog.messages));
  };
}
