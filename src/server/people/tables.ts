import type { Generated } from 'kysely';
import type { TokenKind } from '../../domain/api/access-tokens';
import type { ChangeAction } from '../../domain/people/changes';
import type { FarmRole, GivenRole } from '../../domain/people/roles';
import type { Flag, Json } from '../platform/db/tables';

/** A user has at most one. */
interface ResetLinksTable {
  user_id: string;
  token_hash: string;
  expires_at: number;
}

/** One rule's count in its current window. What the rule does not count by is empty. */
interface AttemptsTable {
  account: string;
  address: string;
  rule: string;
  count: number;
  ends_at: number;
}

export interface UsersTable {
  id: string;
  name: string;
  username: string;
  /** Folded, so that two accounts cannot differ by case alone. */
  username_key: string;
  email: string;
  email_key: string;
  phone: string;
  role: 'admin' | 'user';
  approved: Flag;
  disabled: Flag;
  password_hash: string;
  /** Raising it ends every sign-in of the user. */
  token_version: number;
  created_at: number;
}

interface FarmsTable {
  id: string;
  name: string;
  /** Null until its owner's browser has told one. */
  timezone: string | null;
  version: number;
  created_at: number;
}

interface MembershipsTable {
  farm_id: string;
  user_id: string;
  role: FarmRole;
  ends_at: number | null;
}

export interface AccessTokensTable {
  id: string;
  farm_id: string;
  issuer_id: string | null;
  /** The one through which a partner's token was made. It ends when the farm leaves that. */
  organisation_id: string | null;
  name: string;
  kind: TokenKind;
  token_hash: string;
  houses: Json | null;
  origins: Json | null;
  expires_at: number | null;
  last_used_at: number | null;
  created_at: number;
}

/** Deleted when it is used or cancelled. */
interface InvitationsTable {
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

interface OrganisationLinksTable {
  id: string;
  organisation_id: string;
  token_hash: string;
  name: string;
  /** Null in a link for farms, which is not used up. */
  role: GivenRole | null;
  created_by: string;
  expires_at: number;
}

/** An organisation's display. */
export interface WallsTable {
  id: string;
  organisation_id: string;
  name: string;
  token_hash: string;
  settings: Json;
  reloads: number;
  last_used_at: number | null;
  created_at: number;
}

interface ChangesTable {
  number: Generated<number>;
  farm_id: string;
  at: number;
  actor: string | null;
  action: ChangeAction;
  subject: string | null;
  fields: string;
}

declare module '../platform/db/tables' {
  interface Tables {
    users: UsersTable;
    reset_links: ResetLinksTable;
    attempts: AttemptsTable;
    farms: FarmsTable;
    memberships: MembershipsTable;
    organisations: { id: string; name: string; timezone: string; created_at: number };
    organisation_people: { organisation_id: string; user_id: string; role: GivenRole };
    organisation_farms: { organisation_id: string; farm_id: string };
    organisation_links: OrganisationLinksTable;
    /** The farms whose alarms an organisation's person has asked to be sent. */
    wanted_alarms: { organisation_id: string; user_id: string; farm_id: string };
    walls: WallsTable;
    support_access: { farm_id: string; ends_at: number };
    /** The admins whom the farm's log has named under its present support access. */
    support_visits: { farm_id: string; user_id: string };
    access_tokens: AccessTokensTable;
    invitations: InvitationsTable;
    changes: ChangesTable;
    escalation_lists: { farm_id: string; people: string; minutes: number };
  }
}
