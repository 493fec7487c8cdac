import { type Catalog, type LoadMessages, loadCatalogs } from './create-i18n';

/** The words of every element. Those below come with their widget's code, when it is used. */
export const loadWidgetMessages: LoadMessages = loadCatalogs(
  import.meta.glob<Catalog>('./catalogs/shared.*.po'),
);

export const loadChartMessages: LoadMessages = loadCatalogs(
  import.meta.glob<Catalog>('./catalogs/chart.*.po'),
);

export const loadTableMessages: LoadMessages = loadCatalogs(
  import.meta.glob<Catalog>('./catalogs/table.*.po'),
);

export const loadHealthMessages: LoadMessages = loadCatalogs(
  import.meta.glob<Catalog>('./catalogs/health.*.po'),
);
