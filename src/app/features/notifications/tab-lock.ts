/**
 * Lets one of a browser's tabs, or its worker, be the one that makes a sound or a notification.
 * IndexedDB is the only storage that they all reach and that has transactions.
 */
import { DAY_MS, SECOND_MS } from '../../../domain/time/durations';

const DATABASE = 'farm-climate.notifications.claims';
const TABLE = 'claims';
/** Above the 30 seconds that a push may wait for others, and below the shortest reminder. */
const SAME_EVENT_MS = 45 * SECOND_MS;
const TIMEOUT_MS = 2 * SECOND_MS;

interface Occasion {
  alarmId: string;
  event: string;
  /** By the server's clock. */
  at: number;
}

function lockIn(database: IDBDatabase, key: string, at: number, answer: (won: boolean) => void) {
  const transaction = database.transaction(TABLE, 'readwrite');
  const table = transaction.objectStore(TABLE);
  const all = table.getAll();
  let won = true;
  all.onsuccess = () => {
    for (const old of all.result as { key: string; at: number }[]) {
      if (old.key === key && Math.abs(at - old.at) < SAME_EVENT_MS) won = false;
      else if (at - old.at > DAY_MS) table.delete(old.key);
    }
    if (won) table.put({ key, at });
  };
  transaction.oncomplete = () => answer(won);
  database.close();
}

/** True for the first to ask. Also true if storage fails: twice is better than never. */
export function tryLock(what: 'sound' | 'notification', occasion: Occasion): Promise<boolean> {
  const key = `${what}:${occasion.alarmId}:${occasion.event}`;
  return new Promise<boolean>((answer, fail) => {
    setTimeout(fail, TIMEOUT_MS);
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: 'key' });
    opening.onsuccess = () => lockIn(opening.result, key, occasion.at, answer);
    opening.onerror = fail;
  }).catch(() => true);
}
