import type { ReactElement, ReactNode } from 'react';
import '../../../ui/field.css';
import './target-list.css';

interface TargetProps {
  name: string;
  note: ReactNode;
  /** Its state, and what can be done to it. */
  children: ReactNode;
}

/** A person, a contact or a webhook, in a `.target-list`. */
export function Target({ name, note, children }: TargetProps): ReactElement {
  return (
    <li>
      <div className="target-list-name">
        <bdi>{name}</bdi>
        <p className="field-note">{note}</p>
      </div>
      {children}
    </li>
  );
}
