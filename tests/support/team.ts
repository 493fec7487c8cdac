import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { type Api, type Caller, createCaller, type TestFarm } from './api';

/** Has a user who exists join the farm. Gives their calls in it, and in `own` those in their own. */
export async function join(api: Api, farm: Caller, own: TestFarm, role: string, terms = {}) {
  const { token } = await farm.post('/team/invitations', { role, ...terms });
  const { farm_id } = await own.post('/invitations/accept', { token });
  return {
    ...createCaller(api.url, own.token, farm_id),
    own,
    id: own.user.id as string,
    username: own.username,
    farmId: farm_id as string,
  };
}

export async function addMember(api: Api, farm: Caller, role: string, terms = {}) {
  return join(api, farm, await api.addFarm(), role, terms);
}

/** In an object, or awaiting this function would await the held answer too. */
export async function holdSummary(member: Caller) {
  const { version } = await member.get('/dashboard/summary');
  const answer = member.call('GET', `/dashboard/summary?wait=30&since=${version}`);
  expect(await Promise.race([answer, sleep(100, 'held')])).toBe('held');
  return { answer };
}
