// Open as /#server=URL&token=TOKEN, with &device=ID for one house only.
const settings = new URLSearchParams(location.hash.slice(1));
const token = settings.get('token');
const device = settings.get('device');

// A real portal writes its server's address in a script tag. This one is told it by a link, and a
// link must not be able to run a stranger's script here.
const TRUSTED_HOSTS = [location.hostname, 'localhost', '127.0.0.1', '[::1]'];

function serverOrigin() {
  const address = settings.get('server') ?? '';
  if (!token || !/^https?:\/\/./.test(address)) {
    throw new Error('Add #server=URL&token=TOKEN to this page’s address.');
  }
  const { hostname, origin } = new URL(address);
  if (TRUSTED_HOSTS.includes(hostname)) return origin;
  throw new Error(`To use the server at ${hostname}, add it to TRUSTED_HOSTS in portal.js.`);
}

async function findHouses(server) {
  const headers = { Authorization: `Bearer ${token}` };
  const answer = await fetch(`${server}/api/dashboard/summary`, { headers });
  const body = await answer.json();
  if (!answer.ok) throw new Error(body.message);
  return body.latest_readings.map((house) => house.device_id);
}

async function start() {
  const server = serverOrigin();
  const chart = document.querySelector('farm-chart');
  document.querySelector('farm-provider').token = token;
  document.querySelector('farm-alerts').deviceId = device;
  chart.deviceId = device;
  await import(`${server}/widgets/farm-widgets.js`);

  for (const id of device ? [device] : await findHouses(server)) {
    const card = document.createElement('farm-device-card');
    card.deviceId = id;
    document.querySelector('#houses').append(card);
  }

  document.addEventListener('farm-device-select', (event) => {
    chart.deviceId = event.detail.deviceId;
    chart.scrollIntoView({ block: 'nearest' });
  });
}

addEventListener('hashchange', () => location.reload());

start().catch((error) => {
  const notice = document.querySelector('#notice');
  notice.textContent = error.message;
  notice.hidden = false;
});
