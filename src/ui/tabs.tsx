import { type KeyboardEvent, type ReactElement, type ReactNode, useId } from 'react';
import { directionOf } from '../i18n/language';
import { useLanguage } from './farm-context';
import './tabs.css';

interface TabsProps<T extends string> {
  label: string;
  tabs: readonly { value: T; label: ReactNode }[];
  value: T;
  onChange: (value: T) => void;
  /** The chosen tab's content. */
  children: ReactNode;
}

export function Tabs<T extends string>(props: TabsProps<T>): ReactElement {
  const { label, tabs, value, onChange, children } = props;
  const id = useId();
  const forward = directionOf(useLanguage()) === 'rtl' ? -1 : 1;

  function moveByKey(event: KeyboardEvent<HTMLElement>): void {
    const at = tabs.findIndex((tab) => tab.value === value);
    const targets = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: -1 };
    const target = new Map(Object.entries(targets)).get(event.key);
    const index = target === undefined ? -1 : (target + tabs.length) % tabs.length;
    const tab = tabs[index];
    if (!tab) return;
    event.preventDefault();
    onChange(tab.value);
    event.currentTarget.querySelectorAll('button')[index]?.focus();
  }

  return (
    <div className="tabs">
      <div className="tabs-list" role="tablist" aria-label={label} onKeyDown={moveByKey}>
        {tabs.map((tab) => (
          <button
            key={tab.value}
            id={`${id}-${tab.value}`}
            type="button"
            role="tab"
            className="tabs-tab"
            aria-selected={tab.value === value}
            aria-controls={id}
            tabIndex={tab.value === value ? 0 : -1}
            onClick={() => onChange(tab.value)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div id={id} className="tabs-panel" role="tabpanel" aria-labelledby={`${id}-${value}`}>
        {children}
      </div>
    </div>
  );
}
