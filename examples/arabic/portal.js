import { loadWidgets, readLink } from '../link.js';

try {
  const { server, token } = readLink();
  document.querySelector('farm-provider').token = token;
  await loadWidgets(server);
} catch (error) {
  const notice = document.querySelector('#notice');
  notice.textContent = error.message;
  notice.hidden = false;
}
