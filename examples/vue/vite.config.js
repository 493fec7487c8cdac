import vue from '@vitejs/plugin-vue';

const isCustomElement = (tag) => tag.startsWith('farm-');

export default { plugins: [vue({ template: { compilerOptions: { isCustomElement } } })] };
