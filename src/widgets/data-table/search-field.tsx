import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { TextField } from '../../ui/text-field';
import { MAX_SEARCH } from './table-view';

const TYPING_PAUSE_MS = 300;

export interface SearchFieldProps {
  value: string;
  onChange: (value: string) => void;
}

/** Tells of a change once the typing pauses, because a search may read every row. */
export function SearchField({ value, onChange }: SearchFieldProps): ReactElement {
  const { t } = useLingui();
  const [draft, setDraft] = useState({ of: value, text: value });
  if (draft.of !== value) setDraft({ of: value, text: value });
  const tell = useRef(onChange);

  useEffect(() => {
    tell.current = onChange;
  });
  useEffect(() => {
    if (draft.text === draft.of) return;
    const timer = setTimeout(() => tell.current(draft.text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <TextField
      type="search"
      className="data-table-search"
      label={t`Search`}
      placeholder={t`Device, value or date`}
      maxLength={MAX_SEARCH}
      value={draft.text}
      onChange={(event) => setDraft({ of: value, text: event.target.value })}
    />
  );
}
