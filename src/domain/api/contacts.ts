import { z } from 'zod';
import {
  CHANNELS,
  CONTACT_CHANNELS,
  DAILY_CAP,
  DELIVERY_STATUSES,
  NOTE_TOPICS,
  PAID_CHANNELS,
  SEND_PROBLEMS,
} from '../codes/notifications';
import { instantSchema, languageSchema, requiredText, text } from './common';
import { targetUrlSchema } from './webhooks';

const problemSchema = z.enum(SEND_PROBLEMS).nullable();

export const resultSchema = z.object({
  at: instantSchema,
  topic: z.enum([...NOTE_TOPICS, 'alarm']),
  status: z.enum(DELIVERY_STATUSES),
  problem: problemSchema,
  detail: z.string().nullable(),
});

const contactSchema = z.object({
  id: z.string(),
  channel: z.enum(CHANNELS),
  label: z.string().describe('Without any password.'),
  is_group: z.boolean(),
  confirmed: z.boolean(),
  critical_only: z.boolean(),
  is_usable: z.boolean().describe('False while the server or this farm lacks its channel.'),
  problem: problemSchema.describe('Set while sending to it fails.'),
  last: resultSchema.nullable().describe('What became of the newest message.'),
});

const allowanceSchema = z.object({ daily_cap: z.number(), used_today: z.number() });

export const contactsSchema = z.object({
  contacts: z.array(contactSchema).describe("With the caller's browsers and mailbox."),
  channels: z.array(z.enum(CONTACT_CHANNELS)).describe('Those that the server has set up.'),
  allowance: allowanceSchema.nullable().describe('Null where the farm may send nothing paid.'),
  morning: resultSchema.nullable().describe('The newest morning message, at its worst.'),
});

export const newContactSchema = z.object({
  channel: z.enum(CONTACT_CHANNELS),
  group: z.boolean().optional().describe("For Telegram: a group of the farm's. Needs a manager."),
  url: targetUrlSchema.optional().describe("For ntfy: the topic's address."),
  phone: text(40)
    .optional()
    .describe(`For ${PAID_CHANNELS.join(', ')}: with its country code.`),
  language: languageSchema
    .optional()
    .describe('Of a group, or of a caller who has never chosen one.'),
});

export const addedContactSchema = z.object({
  id: z.string(),
  link: z.string().optional().describe('For Telegram. It works once, for 15 minutes.'),
  qr: z.string().optional().describe('The link as a picture, in a data: URL.'),
});

export const contactCodeSchema = z.object({ code: requiredText(20) });

export const contactChangesSchema = z.object({ critical_only: z.boolean() });

export const telegramAccountSchema = z.object({
  token: text(200).regex(/^\d+:[\w-]+$/, 'must be the token from BotFather, as 123456:ABC…'),
});

export const twilioAccountSchema = z.object({
  account_sid: text(64).regex(/^AC\w+$/, 'must start with AC'),
  auth_token: requiredText(200),
  from: requiredText(40).describe('The Twilio number that sends and calls.'),
  whatsapp_from: text(40).optional().describe('The WhatsApp sender, if any.'),
  whatsapp_template: text(64)
    .regex(/^(HX\w+)?$/, 'must start with HX')
    .optional()
    .describe('The Content SID of an approved template whose {{1}} takes the text.'),
});

export const heartbeatSchema = z.object({ url: targetUrlSchema });

export const allowanceChangesSchema = z.object({
  daily_cap: z
    .int()
    .min(DAILY_CAP.min)
    .max(DAILY_CAP.max)
    .nullable()
    .describe('Paid messages and calls a day. Null allows none.'),
});

export const channelsSchema = z.object({
  telegram: z.object({ username: z.string(), problem: problemSchema }).nullable(),
  twilio: twilioAccountSchema
    .omit({ auth_token: true })
    .extend({
      can_press: z.boolean().describe('Whether a call can be answered by pressing 1.'),
      problem: problemSchema.describe('Of the last text or call.'),
    })
    .nullable(),
  heartbeat: z
    .object({
      host: z.string(),
      is_from_environment: z.boolean(),
      at: instantSchema.nullable().describe('Of the last call.'),
      problem: problemSchema,
    })
    .nullable(),
  farms: z
    .array(
      z.object({
        id: z.string(),
        name: z.string(),
        owner: z.string(),
        allowance: allowanceSchema.nullable(),
      }),
    )
    .describe('Empty until Twilio is set up.'),
});

export type DeliveryResult = z.infer<typeof resultSchema>;
export type Contact = z.infer<typeof contactSchema>;
export type Contacts = z.infer<typeof contactsSchema>;
export type NewContact = z.infer<typeof newContactSchema>;
export type AddedContact = z.infer<typeof addedContactSchema>;
export type TwilioAccount = z.infer<typeof twilioAccountSchema>;
export type Channels = z.infer<typeof channelsSchema>;
