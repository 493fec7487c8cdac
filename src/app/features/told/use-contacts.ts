import { useEffect } from 'react';
import type { AddedContact, Contacts, NewContact } from '../../../domain/api/contacts';
import { SECOND_MS } from '../../../domain/time/durations';
import type { Resource } from '../../../store/resource';
import { useFarmStore, useLanguage } from '../../../ui/farm-context';

export const CONTACTS_PATH = '/notifications/contacts';
export const SETTINGS_PATH = '/notifications/settings';

const LOOK_AGAIN_MS = 2 * SECOND_MS;

/** Asks again and again while `isWaiting`, since a person is watching for the change. */
export function useContacts(isWaiting: (contacts: Contacts) => boolean): Resource<Contacts> {
  const { resource, refresh } = useFarmStore();
  const listed = resource<Contacts>(CONTACTS_PATH).value;
  const isDue = listed.data !== undefined && !listed.loading && isWaiting(listed.data);
  useEffect(() => {
    if (!isDue) return;
    const timer = setTimeout(refresh, LOOK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [isDue, refresh]);
  return listed;
}

interface ContactCalls {
  add(contact: NewContact): Promise<AddedContact>;
  /** Settles when the list shows its result. */
  test(id: string): Promise<void>;
}

export function useContactCalls(): ContactCalls {
  const { client, refresh } = useFarmStore();
  const language = useLanguage();
  return {
    add: (contact) =>
      client.request(CONTACTS_PATH, { method: 'POST', body: { ...contact, language } }),
    test: (id) => client.request(`${CONTACTS_PATH}/${id}/test`, { method: 'POST' }).then(refresh),
  };
}
