import { z } from 'zod';
import {
  DISPLAY_LANGUAGES,
  DISPLAY_THEMES,
  MIN_BRIGHTNESS_PERCENT,
  SLIDE_KINDS,
  SLIDE_SECONDS,
  TEXT_SIZES,
} from '../codes/displays';
import { VALUE_STATUSES } from '../metrics/status';
import { accessTokenSchema, originSchema, tokenDevicesSchema } from './access-tokens';
import { instantSchema, metricSchema, requiredText, text, timeOfDaySchema } from './common';

const dimmingSchema = z
  .object({
    start: timeOfDaySchema,
    end: timeOfDaySchema,
    brightness: z.number().int().min(MIN_BRIGHTNESS_PERCENT).max(100).describe('Percent.'),
  })
  .refine(({ start, end }) => start !== end, { path: ['end'], error: 'must differ from start' });

const displaySettingsSchema = z.object({
  slides: z
    .array(z.enum(SLIDE_KINDS))
    .min(1, 'must name a slide')
    .refine((kinds) => new Set(kinds).size === kinds.length, 'must name each slide once'),
  seconds: z
    .number()
    .int()
    .min(SLIDE_SECONDS.min)
    .max(SLIDE_SECONDS.max)
    .describe('For each slide.'),
  language: z.enum(DISPLAY_LANGUAGES),
  theme: z.enum(DISPLAY_THEMES),
  text_size: z.enum(TEXT_SIZES),
  sound: z.boolean(),
  dimming: dimmingSchema.nullable().describe("By the farm's clock."),
});

/** What a display's own summary tells it. */
export const displayOrdersSchema = z.object({
  settings: displaySettingsSchema,
  reloads: z.number().describe('The screen reloads when this changes.'),
  is_limited: z.boolean().optional().describe('It is sent only some chosen houses.'),
});

export const displaySchema = accessTokenSchema
  .pick({
    id: true,
    name: true,
    devices: true,
    expires_at: true,
    created_at: true,
    last_used_at: true,
  })
  .extend({
    settings: displaySettingsSchema,
    organisation_id: z.string().optional().describe("An office wall's."),
  });

export const displaysSchema = z.object({ displays: z.array(displaySchema) });

export const displayChangeSchema = z.object({
  name: requiredText(200).optional(),
  devices: tokenDevicesSchema.nullish().describe('Null is all, also those added later.'),
  settings: displaySettingsSchema.partial().optional(),
});

export const newDisplaySchema = displayChangeSchema.extend({
  name: requiredText(200),
  code: text(40).optional().describe('The code on the screen. Without one, a token is given.'),
});

export const addedDisplaySchema = z.object({
  display: displaySchema,
  token: z.string().nullable().describe('Shown only once. Null for a paired screen.'),
});

export const newPairingSchema = z.object({
  origin: originSchema.describe('Where the screen found the server.'),
});

export const pairingSchema = z.object({
  code: z.string(),
  token: z.string().describe('Good for nothing until an operator has entered the code.'),
  url: z.string().describe('The page on which to enter the code.'),
  qr: z.string().describe('That page with the code filled in, as a picture in a data: URL.'),
  expires_at: instantSchema,
});

export const pairingCheckSchema = z.object({ token: requiredText(200) });

export const pairingStateSchema = z.object({ state: z.enum(['waiting', 'paired', 'expired']) });

export const plainQuerySchema = z.object({
  lang: text(40).optional().describe("The browser's language."),
  turn: z.coerce.number().int().min(0).default(0).describe('Counts up, to turn the pages.'),
});

const plainValueSchema = z.object({
  metric: metricSchema,
  device_id: z.string().describe("Of the house's worst sensor."),
  status: z.enum(VALUE_STATUSES),
  value: z.string(),
  word: z.string(),
  is_warning: z.boolean().describe('Past a limit, but not critically.'),
});

export const plainPageSchema = z.object({
  language: z.string(),
  direction: z.enum(['ltr', 'rtl']),
  title: z.string(),
  time: z.string(),
  lost: z.string().describe('What to say if this is the last answer.'),
  problem: z.string().nullable().describe("The summary's `server_problem`."),
  problems: z.record(z.string(), z.string()).describe('What to say of each, by its code.'),
  alarms: z.array(z.string()),
  warnings: z.array(z.boolean()).describe('For each of `alarms`, whether it is only a warning.'),
  columns: z.array(z.string()),
  houses: z.array(
    z.object({
      house_id: z.string(),
      device_id: z.string(),
      name: z.string(),
      is_troubled: z.boolean().describe('A device of it is offline, or an alarm is open.'),
      is_warning: z.boolean().describe('Its only trouble is warnings.'),
      flock: z.string().describe('Its day and target; empty with no flock, or no room.'),
      values: z.array(plainValueSchema),
    }),
  ),
  reloads: displayOrdersSchema.shape.reloads,
});

export type DisplaySettings = z.infer<typeof displaySettingsSchema>;
export type DisplayOrders = z.infer<typeof displayOrdersSchema>;
export type Display = z.infer<typeof displaySchema>;
export type Displays = z.infer<typeof displaysSchema>;
export type DisplayChange = z.infer<typeof displayChangeSchema>;
export type NewDisplay = z.infer<typeof newDisplaySchema>;
export type AddedDisplay = z.infer<typeof addedDisplaySchema>;
export type Pairing = z.infer<typeof pairingSchema>;
export type PairingState = z.infer<typeof pairingStateSchema>;
export type PlainQuery = z.infer<typeof plainQuerySchema>;
export type PlainPage = z.infer<typeof plainPageSchema>;
