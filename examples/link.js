// A real portal writes its server's address in a script tag. So that the examples run against any
// demo, they are told it by a link: #server=URL&token=TOKEN, with &device=ID for one house only.

// A link must not be able to run a stranger's script here.
const TRUSTED_HOSTS = [location.hostname, 'localhost', '127.0.0.1', '[::1]'];

export function readLink() {
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  addEventListener('hashchange', () => location.reload());
  if (link.token && /^https?:\/\/./.test(link.server)) return link;
  throw new Error('Add #server=URL&token=TOKEN to this page’s address.');
}

export async function loadWidgets(server) {
  const { hostname, origin } = new URL(server);
  if (!TRUSTED_HOSTS.includes(hostname)) {
    throw new Error(`To use the server at ${hostname}, add it to TRUSTED_HOSTS in link.js.`);
  }
  await import(/* @vite-ignore */ `${origin}/widgets/farm-widgets.js`);
}
