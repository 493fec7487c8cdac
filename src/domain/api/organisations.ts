import { z } from 'zod';
import { GIVEN_ROLES } from '../people/roles';
import { idParamsSchema, instantSchema, requiredText, text, timeZoneSchema } from './common';
import { displayChangeSchema, newDisplaySchema } from './displays';
import { memberSchema } from './team';

const MAX_FARMS_ASKED = 5000;

const roleSchema = z
  .enum(GIVEN_ROLES)
  .describe('In each of its farms. Managers also run the organisation.');

export const itemParamsSchema = idParamsSchema.extend({ item: text(200) });

export const newOrganisationSchema = z.object({ name: requiredText(200) });

export const organisationChangeSchema = newOrganisationSchema
  .extend({ timezone: timeZoneSchema.describe("For its walls' clocks.") })
  .partial();

export const ownOrganisationSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
});

export const ownOrganisationsSchema = z.object({ organisations: z.array(ownOrganisationSchema) });

export const personChangeSchema = z.object({ role: roleSchema });

export const newLinkSchema = z.object({
  role: roleSchema
    .nullable()
    .describe('With a role it lets one person in. With null, any number of farms can join by it.'),
  name: text(200).optional().describe('Whom it is for. Only managers see it.'),
});

const linkSchema = newLinkSchema.extend({
  id: z.string(),
  name: z.string(),
  expires_at: instantSchema,
});

export const issuedLinkSchema = linkSchema.extend({
  token: z.string().describe('Shown once. The link is /join#token=TOKEN.'),
});

export const organisationSchema = ownOrganisationSchema.extend({
  timezone: z.string(),
  people: z.array(memberSchema),
  farms: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      owner: z.string().describe("The owner's name."),
      wants_alarms: z.boolean().describe('The caller has asked to be sent its alarms.'),
      is_told_anyway: z.boolean().describe('The caller is in its own team, or on its list.'),
    }),
  ),
  links: z.array(linkSchema).describe('Those that can still be used. Only managers see any.'),
});

export const wantedAlarmsSchema = z.object({
  farms: z.array(text(200)).max(MAX_FARMS_ASKED).describe('The ids of all that are wanted.'),
});

export const linkOfferSchema = z.object({
  organisation_name: z.string(),
  invited_by: z.string(),
  role: newLinkSchema.shape.role,
  people: z
    .array(memberSchema.pick({ name: true, role: true }))
    .describe('In a link for farms: who would have access.'),
});

export const joinedOrganisationSchema = z.object({ organisation_id: z.string() });

export const newWallSchema = newDisplaySchema.omit({ devices: true });

export const wallChangeSchema = displayChangeSchema.omit({ devices: true });

export type OwnOrganisation = z.infer<typeof ownOrganisationSchema>;
export type OwnOrganisations = z.infer<typeof ownOrganisationsSchema>;
export type Organisation = z.infer<typeof organisationSchema>;
export type NewLink = z.infer<typeof newLinkSchema>;
export type OrganisationLink = z.infer<typeof linkSchema>;
export type IssuedLink = z.infer<typeof issuedLinkSchema>;
export type LinkOffer = z.infer<typeof linkOfferSchema>;
export type JoinedOrganisation = z.infer<typeof joinedOrganisationSchema>;
