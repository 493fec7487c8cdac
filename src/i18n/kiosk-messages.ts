import type { LoadMessages } from './create-i18n';
import { loadWidgetMessages } from './widget-messages';

const CATALOGS = {
  en: () => import('./catalogs/kiosk.en.po'),
  ar: () => import('./catalogs/kiosk.ar.po'),
};

export const loadKioskMessages: LoadMessages = async (language) => {
  const [shared, own] = await Promise.all([loadWidgetMessages(language), CATALOGS[language]()]);
  return { ...shared, ...own.messages };
};
