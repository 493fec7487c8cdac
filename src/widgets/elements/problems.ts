import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useEffect } from 'react';
import { isolateName } from '../../i18n/isolate';
import { readErrorText, serverProblemText } from '../../i18n/problem-text';
import type { FarmStore } from '../../store/farm-store';
import { findSubject, type Subject } from '../device-card/find-device';
import { PROVIDER_TAG } from '../views/element-table';
import type { FarmProblem } from '../views/public-types';
import { emit } from './events';

export function problemText(i18n: I18n, problem: FarmProblem): string {
  const provider = isolateName(i18n, `<${PROVIDER_TAG}>`);
  const attribute = 'attribute' in problem ? isolateName(i18n, problem.attribute) : '';
  switch (problem.code) {
    case 'no_provider':
      return i18n._(msg`This page has no ${provider}. Add one, with a token.`);
    case 'several_providers':
      return i18n._(msg`This page has more than one ${provider}. Put this widget inside one.`);
    case 'no_token':
      return i18n._(msg`No access token was given to ${provider}.`);
    case 'token_refused':
      return i18n._(msg`The access token was refused. It may have expired or been revoked.`);
    case 'origin_not_allowed':
      return i18n._(msg`The access token is not allowed on this website.`);
    case 'connection_lost':
      if (problem.serverProblem) return serverProblemText(i18n, problem.serverProblem);
      return i18n._(msg`No connection to the farm's server. Trying again.`);
    case 'device_not_found':
    case 'house_not_found':
      return readErrorText(i18n, problem);
    case 'load_failed':
      return i18n._(msg`This widget could not be loaded. Reload the page to try again.`);
    case 'missing_attribute':
      return i18n._(msg`The ${attribute} attribute is missing.`);
    case 'bad_attribute': {
      const value = isolateName(i18n, problem.value);
      const allowed = isolateName(i18n, problem.allowed.join(', '));
      return i18n._(msg`The ${attribute} attribute cannot be “${value}”. Try: ${allowed}`);
    }
  }
}

/** Tells the page of a problem once, however often it is rendered. */
export function useProblemEvent(host: HTMLElement, problem: FarmProblem | null): void {
  const json = problem && JSON.stringify(problem);
  useEffect(() => {
    if (json) emit(host, 'farm-error', JSON.parse(json));
  }, [host, json]);
}

const FORBIDDEN = 403;

/** What is wrong with a widget's connection or device. A component that calls it follows both. */
export function dataProblem(store: FarmStore, subject: Subject): FarmProblem | null {
  const { data, error } = store.summary.value;
  const link = store.link.value;
  if (link === 'refused')
    return { code: error?.code === 'no_token' ? 'no_token' : 'token_refused' };
  if (error?.code === 'origin_not_allowed') return { code: 'origin_not_allowed' };
  // Such as an issuer's token, which is good but reads nothing.
  if (error?.status === FORBIDDEN) return { code: 'token_refused' };
  if (data && !findSubject(data, subject)) {
    if (subject.houseId) return { code: 'house_not_found', houseId: subject.houseId };
    if (subject.deviceId) return { code: 'device_not_found', deviceId: subject.deviceId };
  }
  if (link !== 'lost') return null;
  return { code: 'connection_lost', serverProblem: store.problem.value ?? undefined };
}
