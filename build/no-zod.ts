import type { Plugin } from 'vite';

const isZod = (id: string): boolean => id.includes('/node_modules/zod/');
const isSchema = (id: string): boolean => id.includes('/src/domain/api/');

/** Fails a browser build that takes more than types from the API's schemas. */
export function noZod(): Plugin {
  return {
    name: 'farm:no-zod',
    apply: 'build',
    generateBundle(_options, bundle) {
      const ids = Object.values(bundle).flatMap((file) => ('code' in file ? file.moduleIds : []));
      if (!ids.some(isZod)) return;
      const importers = [...this.getModuleIds()]
        .filter((id) => isZod(id) || isSchema(id))
        .flatMap((id) => this.getModuleInfo(id)?.importers ?? [])
        .filter((id) => !isZod(id) && !isSchema(id));
      const culprits = [...new Set(importers)].join(', ');
      this.error(`A browser bundle contains zod. Use \`import type\` in ${culprits}`);
    },
  };
}
