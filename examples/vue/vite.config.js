import vue from '@vitejs/plugin-vue';

const isCustomElement = (tag) => tag.startsWith('farm-');

export default {
  plugins: [vue({ template: { compilerOptions: { isCustomElement } } })],
  // The examples share one node_modules, and would overwrite each other's cache there.
  cacheDir: '../../node_modules/.vite/example-vue',
};
