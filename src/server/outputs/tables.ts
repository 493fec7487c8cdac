import type { Generated } from 'kysely';
import type {
  ChannelName,
  HoldReason,
  NoticeEvent,
  SendProblem,
  SkipReason,
} from '../../domain/codes/notifications';
import type { EscalationOutcome } from '../../domain/people/escalation';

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
    escalations: EscalationsTable;
    escalation_steps: EscalationStepsTable;
    bells: BellsTable;
    /** A display is its access token. It has a row here only once something was asked of it. */
    displays: { token_id: string; settings: string; reloads: number };
    /** A code that is on a screen. Entering it turns the hash into an access token. */
    pairings: { code: string; token_hash: string; address: string; expires_at: number };
  }
}
