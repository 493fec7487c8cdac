import { loadWidgets, readLink } from '../link.js';

/** Keeps a card for each house, as houses come and go. */
function showHouses(houses) {
  const list = document.querySelector('#houses');
  const cards = houses.map(({ id }) => {
    const known = [...list.children].find((card) => card.houseId === id);
    return known ?? Object.assign(document.createElement('farm-device-card'), { houseId: id });
  });
  const isSame = cards.length === list.children.length && cards.every((card) => card.isConnected);
  if (!isSame) list.replaceChildren(...cards);
}

async function start() {
  const { server, token, device } = readLink();
  const chart = document.querySelector('farm-chart');
  document.querySelector('farm-provider').token = token;
  document.querySelector('farm-alerts').deviceId = device;
  chart.deviceId = device;
  document.addEventListener('farm-summary', ({ detail }) => {
    const houses = detail.summary?.houses ?? [];
    showHouses(houses.filter(({ devices }) => !device || devices.includes(device)));
  });
  await loadWidgets(server);

  document.addEventListener('farm-device-select', (event) => {
    chart.houseId = event.detail.houseId;
    chart.scrollIntoView({ block: 'nearest' });
  });
}

start().catch((error) => {
  const notice = document.querySelector('#notice');
  notice.textContent = error.message;
  notice.hidden = false;
});
