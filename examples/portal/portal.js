import { loadWidgets, readLink } from '../link.js';

async function findHouses(server, token) {
  const headers = { Authorization: `Bearer ${token}` };
  const answer = await fetch(`${server}/api/dashboard/summary`, { headers });
  const body = await answer.json();
  if (!answer.ok) throw new Error(body.message);
  return body.latest_readings.map((house) => house.device_id);
}

async function start() {
  const { server, token, device } = readLink();
  const chart = document.querySelector('farm-chart');
  document.querySelector('farm-provider').token = token;
  document.querySelector('farm-alerts').deviceId = device;
  chart.deviceId = device;
  await loadWidgets(server);

  for (const id of device ? [device] : await findHouses(server, token)) {
    const card = document.createElement('farm-device-card');
    card.deviceId = id;
    document.querySelector('#houses').append(card);
  }

  document.addEventListener('farm-device-select', (event) => {
    chart.deviceId = event.detail.deviceId;
    chart.scrollIntoView({ block: 'nearest' });
  });
}

start().catch((error) => {
  const notice = document.querySelector('#notice');
  notice.textContent = error.message;
  notice.hidden = false;
});
