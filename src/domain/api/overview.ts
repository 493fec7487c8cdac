import { z } from 'zod';
import { STANDINGS } from '../codes/standings';
import { FARM_ROLES } from '../people/roles';
import { displayOrdersSchema } from './displays';
import { summarySchema } from './summary';

const statusSchema = z.enum(STANDINGS);

const farmSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(FARM_ROLES).optional().describe("A signed-in user's."),
  status: statusSchema.describe("Its worst house's. Only `normal` means that all is well."),
  houses: z
    .array(z.object({ id: z.string(), name: z.string(), status: statusSchema }))
    .describe('Those that have a device, worst first.'),
  alarms: summarySchema.shape.alarms.describe('The open ones, most urgent first, all as unread.'),
  worst: summarySchema
    .pick({ houses: true, latest_readings: true })
    .describe('Up to three houses in trouble, as in the summary but with no trends.'),
});

export const overviewSchema = summarySchema
  .pick({ now: true, server_problem: true, mark: true })
  .extend({
    version: z.number().describe("Changes with any farm's, and with the list of farms."),
    simulated: z.boolean(),
    farms: z.array(farmSchema).describe('Worst first.'),
    wall: z
      .object({ name: z.string(), timezone: z.string(), display: displayOrdersSchema })
      .optional()
      .describe("Only for an office wall: its organisation's name and zone, and its own orders."),
  });

export type OverviewFarm = z.infer<typeof farmSchema>;
export type Overview = z.infer<typeof overviewSchema>;
