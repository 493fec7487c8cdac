import { type KeyboardEvent, useEffect, useRef } from 'react';

interface WholeValue<T> {
  /** Null while the field holds nothing that can be saved. */
  offer(value: T | null): void;
  onKeyDown(event: KeyboardEvent): void;
  onBlur(): void;
}

/**
 * For a field with no Save button. What is typed is saved on Enter, or when the field is left or
 * closed, so that the 1 on the way to 10 never holds. What is picked is saved at once.
 */
export function useWholeValue<T>(save: (value: T) => void): WholeValue<T> {
  const field = useRef({ save, isTyping: false, waiting: null as T | null }).current;
  field.save = save;

  const finish = useRef(() => {
    if (field.waiting !== null) field.save(field.waiting);
    Object.assign(field, { isTyping: false, waiting: null });
  }).current;
  useEffect(() => finish, [finish]);

  return {
    offer(value) {
      field.waiting = value;
      if (!field.isTyping) finish();
    },
    onKeyDown({ key }) {
      if (key === 'Enter') finish();
      else field.isTyping = true;
    },
    onBlur: finish,
  };
}
