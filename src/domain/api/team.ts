import { z } from 'zod';
import { CHANGE_ACTIONS, CHANGE_FIELDS } from '../people/changes';
import { ESCALATION_MINUTES } from '../people/escalation';
import { FARM_ROLES, GIVEN_ROLES, GRANT_SOURCES } from '../people/roles';
import { isPlainDate } from '../time/timestamps';
import { instantSchema, requiredText, text, timeZoneSchema } from './common';

const MAX_SUPPORT_HOURS = 7 * 24;

const MAX_IN_A_LIST = 100;

const termsSchema = z.object({
  role: z.enum(GIVEN_ROLES),
  ends_on: z
    .string()
    .refine(isPlainDate, 'must be a date such as 2026-06-30')
    .nullable()
    .describe("The last day of access, by the farm's clock. Null is no end."),
});

export const memberSchema = termsSchema.extend({
  user_id: z.string(),
  username: z.string(),
  name: z.string(),
  email: z.string(),
  phone: z.string(),
  role: z.enum(FARM_ROLES),
  account: z.enum(['active', 'pending', 'disabled']),
});

export const memberChangeSchema = termsSchema.partial();

export const newInvitationSchema = termsSchema
  .partial({ ends_on: true })
  .extend({ name: text(200).optional().describe('Whom it is for. Only managers see it.') });

const invitationSchema = termsSchema.extend({
  id: z.string(),
  name: z.string(),
  expires_at: instantSchema,
});

export const issuedInvitationSchema = invitationSchema.extend({
  token: z.string().describe('Shown once. The link is /join#token=TOKEN.'),
});

export const invitationOfferSchema = termsSchema.extend({
  farm_name: z.string(),
  invited_by: z.string(),
});

export const joinedSchema = z.object({ farm_id: z.string() });

export const escalationSchema = z.object({
  people: z
    .array(text(200))
    .max(MAX_IN_A_LIST)
    .refine((ids) => new Set(ids).size === ids.length, 'must name each person once')
    .describe('User ids, in order. With none, everyone but viewers is told at once.'),
  minutes: z
    .number()
    .int()
    .min(ESCALATION_MINUTES.min)
    .max(ESCALATION_MINUTES.max)
    .describe('How long each has to answer.'),
});

export const supportGrantSchema = z.object({
  hours: z.number().int().min(1).max(MAX_SUPPORT_HOURS).default(24),
});

export const supportSchema = z.object({
  support_until: instantSchema.nullable().describe('Until when admins may look at the farm.'),
});

export const teamSchema = supportSchema.extend({
  members: z.array(memberSchema),
  invitations: z.array(invitationSchema).describe('Those that can still be used.'),
  escalation: escalationSchema,
  organisations: z
    .array(z.object({ id: z.string(), name: z.string(), people: z.array(memberSchema) }))
    .describe('Those that the farm has joined. Their people have these roles in it.'),
});

export const ownFarmsSchema = z.object({
  farms: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      role: z.enum(FARM_ROLES),
      through: z.enum(GRANT_SOURCES),
      ends_on: termsSchema.shape.ends_on,
    }),
  ),
});

const valueSchema = z.union([z.string(), z.number(), z.boolean(), z.null(), z.array(z.string())]);

export const changesQuerySchema = z.object({
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  limit: z.coerce.number().int().min(1).max(200).default(25),
});

const changeSchema = z.object({
  id: z.number(),
  at: instantSchema,
  by: z.string().nullable().describe('A username. Null when time alone made the change.'),
  action: z.enum(CHANGE_ACTIONS),
  subject: z.string().nullable().describe('The name that the house, person or token had.'),
  fields: z.array(
    z.object({
      field: z.enum(CHANGE_FIELDS),
      from: valueSchema.optional(),
      to: valueSchema.optional(),
    }),
  ),
});

export const changesSchema = z.object({ changes: z.array(changeSchema), has_more: z.boolean() });

export type Terms = z.infer<typeof termsSchema>;
export type Member = z.infer<typeof memberSchema>;
export type MemberChange = z.infer<typeof memberChangeSchema>;
export type NewInvitation = z.infer<typeof newInvitationSchema>;
export type Invitation = z.infer<typeof invitationSchema>;
export type IssuedInvitation = z.infer<typeof issuedInvitationSchema>;
export type InvitationOffer = z.infer<typeof invitationOfferSchema>;
export type Joined = z.infer<typeof joinedSchema>;
export type Escalation = z.infer<typeof escalationSchema>;
export type Team = z.infer<typeof teamSchema>;
export type OwnFarms = z.infer<typeof ownFarmsSchema>;
export type ChangesQuery = z.infer<typeof changesQuerySchema>;
export type LoggedChange = z.infer<typeof changeSchema>;
export type Changes = z.infer<typeof changesSchema>;

export const farmSchema = z.object({
  id: z.string(),
  name: z.string(),
  timezone: z.string(),
  simulated: z.boolean().describe('True when the readings come from the demo, not from sensors.'),
});

export const farmChangeSchema = z
  .object({ name: requiredText(200), timezone: timeZoneSchema })
  .partial();

export type Farm = z.infer<typeof farmSchema>;
export type FarmChange = z.infer<typeof farmChangeSchema>;
