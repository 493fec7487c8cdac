import type { Generated } from 'kysely';
import type { NoticeEvent } from '../../../domain/codes/notifications';
import type { ChangeAction } from '../../../domain/people/changes';
import type { EscalationOutcome } from '../../../domain/people/escalation';
import type { GivenRole } from '../../../domain/people/roles';

/** Deleted when it is used or cancelled. */
export interface InvitationsTable {
  id: string;
  farm_id: string;
  token_hash: string;
  /** Whom it is meant for, in its maker's words. */
  name: string;
  role: GivenRole;
  /** When the membership that it gives will end. */
  ends_at: number | null;
  created_by: string;
  created_at: number;
  expires_at: number;
}

export interface ChangesTable {
  number: Generated<number>;
  farm_id: string;
  at: number;
  actor: string | null;
  action: ChangeAction;
  subject: string | null;
  fields: string;
}

/** One sounding of an alarm, on its way down the farm's list. Deleted when that is over. */
export interface EscalationsTable {
  alarm_id: string;
  sounding: number;
  farm_id: string;
  event: NoticeEvent;
  /** Its `Progress`, as JSON. Null until somebody has been told. */
  progress: string | null;
  due_at: number;
}

export interface EscalationStepsTable {
  number: Generated<number>;
  alarm_id: string;
  at: number;
  outcome: EscalationOutcome;
  username: string | null;
}

export interface TeamTables {
  invitations: InvitationsTable;
  changes: ChangesTable;
  escalation_lists: { farm_id: string; people: string; minutes: number };
  escalations: EscalationsTable;
  escalation_steps: EscalationStepsTable;
}
