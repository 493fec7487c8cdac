import type { Generated } from 'kysely';
import type {
  ChannelName,
  ContactChannel,
  HoldReason,
  NoteTopic,
  NoticeEvent,
  SendProblem,
  SkipReason,
} from '../../domain/codes/notifications';
import type { EscalationOutcome } from '../../domain/people/escalation';
import type { Language } from '../../i18n/language';
import type { Flag } from '../platform/db/tables';

/** One thing that one listener may have to be told. Written in the alarm's own commit. */
export interface NoticesTable {
  number: Generated<number>;
  farm_id: string;
  alarm_id: string;
  /** The alarm's `soundings` when this was written. */
  sounding: number;
  /** A user's id or a webhook's. */
  listener: string;
  listener_name: string;
  event: NoticeEvent;
  created_at: number;
  /** When to decide on it next. Null once it is sent or skipped. */
  due_at: number | null;
  reason: HoldReason | SkipReason | null;
  message_id: string | null;
}

/** One message on its way to one target. */
export interface DeliveriesTable {
  number: Generated<number>;
  id: string;
  message_id: string;
  farm_id: string;
  channel: ChannelName;
  target: string;
  created_at: number;
  give_up_at: number;
  /** When to try next. Null once it is delivered or given up. */
  due_at: number | null;
  attempts: number;
  finished_at: number | null;
  problem: SendProblem | null;
  detail: string | null;
  /** Set when it was dropped, since it was no longer true or wanted when it was to be sent. */
  skipped: SkipReason | null;
  /** Set for a message that is about no alarm, and so has no notices. */
  topic: NoteTopic | null;
  /** The service's own id for what it accepted. */
  receipt: string | null;
  /** When to ask the service what became of it, or to bring its words up to date. */
  follow_at: number | null;
}

/** A chat, topic or phone that is proven to be this person's. */
export interface ContactsTable {
  id: string;
  user_id: string;
  channel: ContactChannel;
  address: string;
  label: string;
  critical_only: Flag;
  created_at: number;
}

interface ChatGroupsTable extends Pick<ContactsTable, 'id' | 'address' | 'label' | 'created_at'> {
  farm_id: string;
  language: Language;
}

/** A contact or group that waits for its code. It keeps its id when the code comes. */
export interface ContactCodesTable
  extends Pick<ContactsTable, 'id' | 'user_id' | 'channel' | 'address'> {
  group_farm_id: string | null;
  language: Language;
  code_hash: string;
  expires_at: number;
}

/** An outside service that the admin has set up. */
export interface ServicesTable {
  name: 'telegram' | 'twilio' | 'heartbeat';
  /** As JSON, with its secrets. */
  account: string | null;
  problem: SendProblem | null;
  checked_at: number | null;
  /** The one server that takes its updates, until `listens_until`. */
  listener: string | null;
  listens_until: number | null;
}

interface PushSubscriptionsTable {
  id: string;
  user_id: string;
  endpoint: string;
  keys: string;
  user_agent: string | null;
  created_at: number;
}

export interface WebhooksTable {
  id: string;
  farm_id: string;
  created_by: string | null;
  url: string;
  secret: string;
  /** Its language and its repeats, as JSON in the shape of a user's settings. */
  settings: string;
  created_at: number;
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

interface EscalationStepsTable {
  number: Generated<number>;
  alarm_id: string;
  at: number;
  outcome: EscalationOutcome;
  username: string | null;
}

interface BellsTable {
  user_id: string;
  farm_id: string;
  /** A `StoredBell`, as JSON. */
  state: string;
}

declare module '../platform/db/tables' {
  interface Tables {
    notification_settings: { user_id: string; settings: string };
    push_subscriptions: PushSubscriptionsTable;
    webhooks: WebhooksTable;
    notices: NoticesTable;
    deliveries: DeliveriesTable;
    /** Each offline alarm's place in an outage, from the first decision about it. */
    outage_alarms: { alarm_id: string; outage_id: string; began_by: number };
    /** The targets whose last attempt failed. */
    failing_targets: { target: string; problem: SendProblem };
    contacts: ContactsTable;
    chat_groups: ChatGroupsTable;
    contact_codes: ContactCodesTable;
    services: ServicesTable;
    /** The farms that may send paid messages, and how many they have on the farm's `day`. */
    allowances: { farm_id: string; daily_cap: number; day: string; used: number };
    /** The farms in which a test has reached someone. */
    tested_farms: { farm_id: string };
    escalations: EscalationsTable;
    escalation_steps: EscalationStepsTable;
    bells: BellsTable;
    /** A display is its access token. It has a row here only once something was asked of it. */
    displays: { token_id: string; settings: string; reloads: number };
    /** A code that is on a screen. Entering it turns the hash into an access token. */
    pairings: { code: string; token_hash: string; address: string; expires_at: number };
  }
}
