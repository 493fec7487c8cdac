import { defineConfig } from '@lingui/cli';
import { formatter } from '@lingui/format-po';

/** A catalog for each part, so that a page loads only the words that it can show. */
const PARTS = {
  chart: 'src/widgets/chart',
  table: 'src/widgets/data-table',
  health: 'src/widgets/health-card',
  farms: 'src/widgets/farms',
  snippets: 'src/widgets/snippets',
  gallery: 'src/widgets/gallery',
  advice: 'src/i18n/advice',
  app: 'src/app',
  kiosk: 'src/kiosk',
  server: 'src/server',
};

const pathOf = (name: string): string => `<rootDir>/src/i18n/catalogs/${name}.{locale}`;

export default defineConfig({
  sourceLocale: 'en',
  locales: ['en', 'ar'],
  orderBy: 'message',
  format: formatter({ origins: false }),
  catalogs: [
    {
      path: pathOf('shared'),
      include: ['src/domain/metrics', 'src/i18n', 'src/ui', 'src/widgets'],
      exclude: Object.values(PARTS).map((folder) => `${folder}/**`),
    },
    ...Object.entries(PARTS).map(([name, folder]) => ({
      path: pathOf(name),
      include: [`${folder}/**`],
    })),
  ],
});
