import type { Budget } from './size-budgets.ts';

const CARD_AND_ALERTS = [/\/device-card\/device-card\.tsx$/, /\/alert-list\/alert-list\.tsx$/];

const WIDGETS_PAGE: Budget = {
  name: 'A page with a card and the alerts',
  limitKb: 126,
  entry: 'farm-widgets',
  modules: CARD_AND_ALERTS,
  catalogs: ['shared'],
};

/** What each face may make a browser fetch. A farm's line is slow, and so is a television. */
export const BUDGETS = {
  app: [
    {
      name: "The dashboard's first load",
      limitKb: 189,
      modules: [/\/src\/app\/.*dashboard/, ...CARD_AND_ALERTS],
    },
  ],
  kiosk: [{ name: 'The kiosk before its chart', limitKb: 140, modules: [] }],
  widgets: [
    { name: 'The client', limitKb: 20, entry: 'farm-client', modules: [], catalogs: [] },
    {
      name: 'A page with a value',
      limitKb: 110,
      entry: 'farm-widgets',
      modules: [],
      catalogs: ['shared'],
    },
    WIDGETS_PAGE,
    {
      entry: 'farm-widgets',
      name: 'What a chart adds to that page',
      limitKb: 70,
      modules: [/\/chart\/chart\.tsx$/, /\/lightweight-charts\//],
      catalogs: ['chart'],
      after: WIDGETS_PAGE,
    },
  ],
} satisfies Record<string, Budget[]>;
