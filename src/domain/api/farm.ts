import { z } from 'zod';
import { requiredText, timeZoneSchema } from './common';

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
