import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { SlidersHorizontal } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Display } from '../../../domain/api/displays';
import { Card } from '../../../ui/card';
import { DisplayActions } from './display-actions';
import { LastSeen } from './last-seen';
import { SLIDE_NAMES } from './setting-names';
import { displayPath } from './use-displays';

export function DisplayCard({ display }: { display: Display }): ReactElement {
  const { t, i18n } = useLingui();
  const count = display.devices?.length;
  const houses =
    count === undefined
      ? t`Every house`
      : t({ message: plural(count, { one: '# house', other: '# houses' }) });
  return (
    <Card aria-label={display.name} title={<bdi>{display.name}</bdi>} subtitle={houses}>
      <LastSeen display={display} />
      <p className="displays-text">
        {display.settings.slides.map((kind) => i18n._(SLIDE_NAMES[kind])).join(' · ')}
      </p>
      <div className="display-actions">
        <Link className="button button-secondary" href={displayPath(display)}>
          <SlidersHorizontal />
          {t`Edit and preview`}
        </Link>
        <DisplayActions display={display} />
      </div>
    </Card>
  );
}
