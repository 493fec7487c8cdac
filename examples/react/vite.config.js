// The examples share one node_modules, and would overwrite each other's cache there.
export default { cacheDir: '../../node_modules/.vite/example-react' };
