import { useLingui } from '@lingui/react/macro';
import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { OwnFarms } from '../../domain/api/team';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { useApp } from '../base/app-context';
import { ROLE_NAMES } from '../features/team/role-text';

/** Shown only to someone who is in several farms. */
export function FarmSwitcher({ onChoose }: { onChoose: () => void }): ReactElement | null {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const [, navigate] = useLocation();
  const farms = useFarmStore().resource<OwnFarms>('/farms').value.data?.farms ?? [];
  const openId = session.current.value?.farmId ?? farms[0]?.id;
  if (farms.length < 2) return null;

  function choose({ id, role }: OwnFarms['farms'][number]): void {
    session.chooseFarm(role === 'owner' ? null : id);
    navigate('/');
    onChoose();
  }

  return (
    <ul className="farm-switcher" aria-label={t`Your farms`}>
      {farms.map((farm) => (
        <li key={farm.id}>
          <Button variant="quiet" aria-current={farm.id === openId} onClick={() => choose(farm)}>
            <Check />
            <span>
              <bdi>{farm.name}</bdi> <small>{i18n._(ROLE_NAMES[farm.role])}</small>
            </span>
          </Button>
        </li>
      ))}
    </ul>
  );
}
