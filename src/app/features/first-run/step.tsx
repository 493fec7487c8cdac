import { useLingui } from '@lingui/react/macro';
import { Check } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export interface StepProps {
  title: string;
  state: 'done' | 'current' | 'later';
  children?: ReactNode;
}

export function Step({ title, state, children }: StepProps): ReactElement {
  const { t } = useLingui();
  return (
    <li className="step" data-state={state} aria-current={state === 'current' ? 'step' : undefined}>
      <span className="step-mark">
        {state === 'done' && <Check role="img" aria-label={t`Done`} />}
      </span>
      <div className="step-body">
        <h3 className="step-title">{title}</h3>
        {children}
      </div>
    </li>
  );
}
