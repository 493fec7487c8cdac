import { type Catalog, type LoadMessages, loadCatalogs } from './create-i18n';

export const loadAppMessages: LoadMessages = loadCatalogs(
  import.meta.glob<Catalog>(
    './catalogs/{shared,chart,table,health,advice,farms,snippets,app}.*.po',
  ),
);
