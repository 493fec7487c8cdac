/* For the page that holds frames: gives each the height of what it shows. */
const server = new URL(import.meta.url).origin;

const frames = (): HTMLIFrameElement[] => [
  ...document.querySelectorAll<HTMLIFrameElement>('iframe[src*="/widgets/frame?"]'),
];

addEventListener('message', ({ origin, source, data }) => {
  if (origin !== server || data?.type !== 'farm-frame-height') return;
  const frame = frames().find(({ contentWindow }) => contentWindow === source);
  frame?.style.setProperty('height', `${Number(data.height)}px`);
});

for (const frame of frames()) frame.contentWindow?.postMessage({ type: 'farm-frame-measure' }, '*');
