import type { LoadMessages } from './create-i18n';
import { type Catalog, loadCatalogs } from './load-catalogs';

export const loadKioskMessages: LoadMessages = loadCatalogs(
  import.meta.glob<Catalog>('./catalogs/{shared,chart,health,advice,kiosk}.*.po'),
);
