import type { LoadMessages } from './create-i18n';

const CATALOGS = {
  en: () => import('./catalogs/shared.en.po'),
  ar: () => import('./catalogs/shared.ar.po'),
};

/** The words of the shared components, which are all that the elements show. */
export const loadWidgetMessages: LoadMessages = async (language) =>
  (await CATALOGS[language]()).messages;
