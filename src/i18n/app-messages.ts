import type { LoadMessages } from './create-i18n';
import { type Catalog, loadCatalogs } from './load-catalogs';

export const loadAppMessages: LoadMessages = loadCatalogs(
  import.meta.glob<Catalog>('./catalogs/{shared,chart,table,health,advice,app}.*.po'),
);
