import { useLingui } from '@lingui/react/macro';
import {
  Fragment,
  type ReactElement,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
} from 'react';
import { useSearch } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { isUuid } from '../../domain/devices/devices';
import { Spinner } from '../../ui/spinner';
import { useApp } from '../base/app-context';
import { ALL_FARMS_PATH } from '../base/other-farms';
import type { SignedIn } from '../base/session';

/** A notification's link names its farm, as `?farm=ID`. */
function EnterFarm({ id }: { id: string }): ReactElement {
  const { session } = useApp();
  useEffect(() => {
    if (isUuid(id)) session.chooseFarm(id.toLowerCase());
    const address = new URL(location.href);
    address.searchParams.delete('farm');
    navigate(address, { replace: true });
  }, [session, id]);
  return <Spinner />;
}

/** For someone who has left, was removed, or whose last day is over. */
function LeaveFarm(): ReactElement {
  const { t } = useLingui();
  const { session, toasts } = useApp();
  useEffect(() => {
    toasts.add(t`You no longer have access to that farm.`, 'warning', 10);
    session.chooseFarm(undefined);
    void session.checkUser();
    // A new invitation may be the very thing that brought them back.
    if (location.pathname !== '/join') navigate('/', { replace: true });
  }, [session, toasts, t]);
  return <Spinner />;
}

/** A reload, Back and Forward are no new start. */
function isNewVisit(): boolean {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return visit?.type === 'navigate';
}

/** Someone in several farms starts on the list of them all, unless an address says otherwise. */
function useStartOnAllFarms(signedIn: SignedIn | null, isFarmNamed: boolean): void {
  const userId = signedIn?.user.userId;
  const startedFor = useRef(isNewVisit() ? undefined : userId);
  const summary = signedIn?.store.summary.value.data;
  useLayoutEffect(() => {
    if (!userId) startedFor.current = undefined;
    if (isFarmNamed) startedFor.current = userId;
    if (!summary || startedFor.current === userId) return;
    startedFor.current = userId;
    // A supported farm is in no list of an admin's.
    if (summary.support_until) return;
    const isInUse = summary.role !== 'owner' || summary.latest_readings.length > 0;
    const count = (summary.other_farms ?? 0) + Number(isInUse);
    if (count > 1 && location.pathname === '/') navigate(ALL_FARMS_PATH, { replace: true });
  }, [userId, summary, isFarmNamed]);
}

/** Keeps the screens in a farm that the user may see. Nothing typed in one is left in the next. */
export function OpenFarm({ children }: { children: ReactNode }): ReactElement {
  const signedIn = useApp().session.current.value;
  const named = new URLSearchParams(useSearch()).get('farm');
  useStartOnAllFarms(signedIn, named !== null);
  if (signedIn && named !== null) return <EnterFarm id={named} />;
  const isClosed =
    signedIn?.farmId && signedIn.store.summary.value.error?.code === 'farm_not_found';
  return isClosed ? <LeaveFarm /> : <Fragment key={signedIn?.farmId}>{children}</Fragment>;
}
