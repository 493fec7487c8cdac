import { defineConfig } from '@lingui/cli';
import { formatter } from '@lingui/format-po';

/** One catalog for each part, so that a face loads only the words that it can show. */
const CATALOGS = {
  shared: ['src/i18n', 'src/ui', 'src/widgets'],
  app: ['src/app'],
  kiosk: ['src/kiosk'],
  server: ['src/server'],
};

export default defineConfig({
  sourceLocale: 'en',
  locales: ['en', 'ar'],
  orderBy: 'message',
  format: formatter({ origins: false }),
  catalogs: Object.entries(CATALOGS).map(([name, include]) => ({
    path: `<rootDir>/src/i18n/catalogs/${name}.{locale}`,
    include,
  })),
});
