import type { Generated } from 'kysely';
import type { AlarmStep } from '../../domain/codes/alarm-kinds';

export interface AlarmEventsTable {
  number: Generated<number>;
  alarm_id: string;
  type: AlarmStep;
  at: number;
  value: number | null;
  actor: string | null;
  note: string | null;
}
