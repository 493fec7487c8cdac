import { z } from 'zod';
import { MAX_AGE_DAYS } from '../flocks/stays';
import { perMetric, text } from './common';
import { flockSchema } from './flocks';

const daySchema = z.coerce.number().int().min(0).max(MAX_AGE_DAYS);

export const compareQuerySchema = z
  .object({
    first_day: daySchema.default(0).describe('Of age.'),
    last_day: daySchema.optional().describe('Six days after the first, unless given.'),
    farm_id: text(200).optional().describe("Only this one of the caller's farms."),
  })
  .refine(({ first_day, last_day = first_day }) => last_day >= first_day, {
    path: ['last_day'],
    error: 'must not be before first_day',
  });

const sharesSchema = z
  .object({ inside: z.number(), no_data: z.number() })
  .nullable()
  .describe('Shares of `hours`, from 0 to 1. The rest was outside. Null if it was never measured.');

const comparedHouseSchema = z.object({
  farm_id: z.string(),
  farm_name: z.string(),
  house_id: z.string(),
  house_name: z.string(),
  flock: flockSchema
    .pick({ id: true, name: true, preset: true, placed_on: true })
    .describe("The house's latest that has reached the first day."),
  last_day: z.number().describe('Earlier than asked if the flock is younger, or left before it.'),
  hours: z.number(),
  ...perMetric(sharesSchema).shape,
  alarms: z.number(),
  critical_alarms: z.number(),
  unanswered_alarms: z.number(),
  median_answer_seconds: z.number().nullable(),
  water_litres_a_day: z.number().nullable().describe('Null unless most of the time was metered.'),
});

export const comparisonSchema = z.object({ houses: z.array(comparedHouseSchema) });

export type ComparedHouse = z.infer<typeof comparedHouseSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
