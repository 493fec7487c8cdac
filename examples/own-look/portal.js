import { loadWidgets, readLink } from '../link.js';

// A frame inherits nothing from the page, so these go into its address.
const FRAME_VARIABLES = [
  'font',
  'surface',
  'text',
  'text-muted',
  'border',
  'accent',
  'accent-soft',
  'radius',
];

const provider = document.querySelector('farm-provider');
const notice = document.querySelector('#notice');
const list = document.querySelector('#houses');
const chosen = document.querySelector('#chosen');
let frameUrl;
let drawn;

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

function waterFrameOf(house) {
  const look = getComputedStyle(provider);
  const options = new URLSearchParams({
    widget: 'farm-chart',
    'house-id': house.id,
    sensor: 'water',
    heading: 'Water drunk',
  });
  for (const name of FRAME_VARIABLES) {
    options.set(`--farm-${name}`, look.getPropertyValue(`--farm-${name}`));
  }
  return `${frameUrl}&${options}`;
}

function choose(house) {
  for (const button of list.querySelectorAll('button')) {
    button.ariaPressed = String(button.value === house.id);
  }
  chosen.querySelector('h2').textContent = house.name;
  chosen.querySelector('farm-device-card').houseId = house.id;
  // A new address in the old frame would be a step for the browser's Back button.
  const frame = chosen.querySelector('iframe');
  frame.replaceWith(Object.assign(frame.cloneNode(), { src: waterFrameOf(house) }));
}

function rowOf(house) {
  const row = document.querySelector('#house').content.cloneNode(true);
  for (const widget of row.querySelectorAll('farm-status, farm-sparkline, farm-value')) {
    widget.setAttribute('house-id', house.id);
  }
  const button = row.querySelector('button');
  button.textContent = house.name;
  button.value = house.id;
  button.addEventListener('click', () => {
    choose(house);
    chosen.scrollIntoView({ block: 'nearest' });
  });
  return row;
}

// Rows are built once for each set of houses. The widgets in them keep themselves current.
function draw({ summary }) {
  if (!summary) return;
  const { farm, houses } = summary;
  say(farm.simulated ? 'Every reading on this page is simulated.' : '');
  const key = JSON.stringify(houses.map(({ id, name }) => [id, name]));
  if (key === drawn) return;
  drawn = key;
  list.replaceChildren(...houses.map(rowOf));
  chosen.hidden = houses.length === 0;
  if (houses.length > 0) choose(houses[0]);
}

try {
  const { server, token } = readLink();
  await loadWidgets(server);
  await import(new URL('/widgets/farm-frames.js', server));
  const { createFarmClient } = await import(new URL('/widgets/farm-client.js', server));
  Object.assign(provider, { server, token });
  const farm = createFarmClient({ server, token });
  frameUrl = (await farm.get('/access-tokens/self')).frame_url;
  farm.subscribe(draw);
} catch (error) {
  say(error.message);
}
