/* The package's client: the elements' own store, with no React and no page. */
import type { FarmClient, FarmClientOptions } from './client-types';
import { type Connection, connectPage, NOT_CONNECTED, serverAddress } from './connections';

export function createFarmClient({ server: address, token }: FarmClientOptions): FarmClient {
  const server = serverAddress(address);
  if (!server) {
    throw new TypeError(`server must be like https://farm.example.com, but is "${address}".`);
  }
  if (!token) throw new TypeError('token must be an embed token, or a function that gives one.');
  let last = NOT_CONNECTED;
  let subscribers = 0;

  /** A share in the connection, which ends when nobody has one. */
  const join = () => {
    let target: FarmClientOptions | null = { server, token };
    const consumer = { target: () => target };
    const connection = connectPage(consumer) as Connection;
    const leave = (): void => {
      target = null;
      connectPage(consumer);
    };
    return { ...connection, leave };
  };

  return {
    getState: () => last,
    subscribe(listener) {
      const { state, leave } = join();
      let isActive = true;
      subscribers += 1;
      const stop = state.subscribe((next) => {
        last = next;
        // Apart from the store's own work, so that a listener that throws cannot stop the others.
        if (next !== NOT_CONNECTED) queueMicrotask(() => isActive && listener(next));
      });
      return () => {
        if (!isActive) return;
        isActive = false;
        subscribers -= 1;
        // What nobody keeps current must not pass for live.
        if (subscribers === 0) last = NOT_CONNECTED;
        stop();
        leave();
      };
    },
    get<Answer>(path: string, query = {}) {
      const { store, leave } = join();
      return store.client.request<Answer>(path, { query }).finally(leave);
    },
  };
}
