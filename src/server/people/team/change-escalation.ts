import type { Escalation } from '../../../domain/api/team';
import type { Snapshot } from '../../../domain/people/changes';
import { answersAlarms } from '../../../domain/people/roles';
import type { Commit } from '../../platform/db/commit';
import { Refusal } from '../../platform/http/http-error';
import { type Author, recordChange } from '../audit/change-log';
import { loadEscalationList, storeEscalationList } from './escalation-list';
import { listMembers } from './members';

export async function changeEscalation(
  commit: Commit,
  author: Author,
  list: Escalation,
): Promise<void> {
  const { db } = commit;
  const { farmId, now } = author;
  await commit.hooks.onTeamChange(commit, farmId, now);
  const members = (await listMembers(db, farmId, now)).filter(({ role }) => answersAlarms(role));
  const usernames = new Map(members.map((member) => [member.user_id, member.username]));
  if (!list.people.every((id) => usernames.has(id))) {
    const message = 'Everyone on the list must be a member who can acknowledge alarms.';
    throw new Refusal('cannot_answer_alarms', message, 'people');
  }
  const named = ({ people, minutes }: Escalation): Snapshot => ({
    people: people.flatMap((id) => usernames.get(id) ?? []),
    minutes,
  });
  const before = named(await loadEscalationList(db, farmId));
  await storeEscalationList(db, farmId, list);
  await recordChange(commit, author, { action: 'escalation_changed', before, after: named(list) });
}
