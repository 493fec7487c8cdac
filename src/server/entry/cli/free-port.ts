import { createServer } from 'node:net';

const PORTS_TRIED = 100;

function isFree(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createServer();
    probe.once('error', () => resolve(false));
    probe.listen(port, host, () => probe.close(() => resolve(true)));
  });
}

/** The first free port from `first` on, or 0, which leaves the choice to the system. */
export async function nextFreePort(host: string, first: number): Promise<number> {
  for (let port = first; port < first + PORTS_TRIED; port += 1) {
    if (await isFree(host, port)) return port;
  }
  return 0;
}
