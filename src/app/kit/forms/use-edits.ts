import { useState } from 'react';

/** The fields of `after` that differ from those of `before`. */
export function changedFields<T extends object>(before: T, after: Partial<T>): Partial<T> {
  const changed = Object.entries(after).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name as keyof T]),
  );
  return Object.fromEntries(changed) as Partial<T>;
}

interface Edits<T> {
  /** What the form shows. */
  values: T;
  /** What to send. */
  changes: Partial<T>;
  isEdited: boolean;
  edit(change: Partial<T>): void;
  /** For once the saved values have been fetched again. What was typed meanwhile is kept. */
  settle(): void;
}

/**
 * Holds only what the user has changed. The other fields go on following the server, so a form that
 * was left open undoes nothing that was saved elsewhere.
 */
export function useEdits<T extends object>(saved: T): Edits<T> {
  const [edits, setEdits] = useState<Partial<T>>({});
  const values = { ...saved, ...edits };
  const changes = changedFields(saved, edits);
  return {
    values,
    changes,
    isEdited: Object.keys(changes).length > 0,
    edit: (change) => setEdits((before) => ({ ...before, ...changedFields(values, change) })),
    settle: () => setEdits((current) => changedFields(edits, current)),
  };
}
