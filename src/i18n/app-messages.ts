import type { LoadMessages } from './create-i18n';
import { loadWidgetMessages } from './widget-messages';

const CATALOGS = {
  en: () => import('./catalogs/app.en.po'),
  ar: () => import('./catalogs/app.ar.po'),
};

export const loadAppMessages: LoadMessages = async (language) => {
  const [shared, own] = await Promise.all([loadWidgetMessages(language), CATALOGS[language]()]);
  return { ...shared, ...own.messages };
};
