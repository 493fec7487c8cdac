import { z } from 'zod';
import { FLEET_STATES } from '../codes/fleet';
import { catalogueEntrySchema, cataloguePageSchema, catalogueQuerySchema } from './catalogue';
import { instantSchema, languageSchema, text } from './common';

/** A blank filter is none, as a form sends it. */
function choice<const Values extends readonly string[]>(values: Values) {
  return z.enum(['', ...values], `must be one of: ${values.join(', ')}`).optional();
}

const fleetFilterSchema = z.object({
  state: choice(FLEET_STATES),
  search: text(100).optional().describe('Part of a serial, a model, a farm or its owner.'),
  model: text(100).optional(),
  batch: text(100).optional(),
  firmware: text(200).optional(),
  battery: choice(['low', 'good']).describe('Either leaves out devices that report no battery.'),
  twins: choice(['true']).describe('Only serials that are listed in several spellings.'),
});

export const fleetQuerySchema = fleetFilterSchema.extend({
  page: catalogueQuerySchema.shape.page,
  limit: catalogueQuerySchema.shape.limit.unwrap().default(50),
});

export const fleetExportSchema = fleetFilterSchema.extend({
  language: languageSchema.default('en').describe('Of the headings.'),
});

const fleetDeviceSchema = catalogueEntrySchema.extend({
  state: z.enum(FLEET_STATES),
  farm: z.object({ id: z.string(), name: z.string() }).nullable(),
  owner: z
    .object({ name: z.string(), username: z.string(), email: z.string(), phone: z.string() })
    .nullable(),
  last_seen: instantSchema.nullable(),
  battery: z.number().nullable(),
  battery_low: z.boolean(),
  rssi: z.number().nullable(),
  firmware: z.string().nullable(),
  twins: z.array(z.string()).describe('Other active entries that spell the same serial.'),
});

const choicesSchema = z.array(z.string());

export const fleetSchema = z.object({
  totals: z.record(z.enum(FLEET_STATES), z.number()).describe('Of the whole fleet, unfiltered.'),
  twins: z.number().describe('How many serials are active in several spellings.'),
  choices: z
    .object({ model: choicesSchema, batch: choicesSchema, firmware: choicesSchema })
    .describe('The values that these filters can take: the newest 500 of each.'),
  support: z
    .array(z.object({ id: z.string(), name: z.string(), until: instantSchema }))
    .describe('The farms that grant support access now. Open one with X-Farm-Id.'),
  devices: z.array(fleetDeviceSchema),
  pagination: cataloguePageSchema.shape.pagination,
});

export type FleetFilter = z.infer<typeof fleetFilterSchema>;
export type FleetDevice = z.infer<typeof fleetDeviceSchema>;
export type Fleet = z.infer<typeof fleetSchema>;
