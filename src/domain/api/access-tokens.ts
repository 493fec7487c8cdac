import { z } from 'zod';
import { DAY_MS, SECOND_MS } from '../time/durations';
import { instantSchema, requiredText } from './common';

const MAX_LIFE_SECONDS = (100 * 365 * DAY_MS) / SECOND_MS;

const tokenKindSchema = z.enum(['display', 'embed', 'issuer']);

function isOrigin(value: string): boolean {
  if (!/^https?:\/\//i.test(value) || !URL.canParse(value)) return false;
  const url = new URL(value);
  return url.href === `${url.origin}/`;
}

export const originSchema = z
  .string()
  .max(300)
  .refine(isOrigin, 'must be an origin such as https://portal.example.com')
  .transform((value) => new URL(value).origin);

export const tokenDevicesSchema = z
  .array(requiredText(200))
  .min(1, 'must name a device; leave it out for all')
  .max(1000);

export const newAccessTokenSchema = z.object({
  name: requiredText(200),
  kind: tokenKindSchema,
  devices: tokenDevicesSchema.optional(),
  origins: z
    .array(originSchema)
    .min(1, 'must name an origin; leave it out for any')
    .max(100)
    .optional(),
  expires_in: z.number().int().min(1).max(MAX_LIFE_SECONDS).optional().describe('Seconds.'),
});

export const issuedTokenSchema = z.object({
  id: z.string(),
  token: z.string().describe('Shown only once.'),
  frame_url: z
    .string()
    .optional()
    .describe("An embed token's page for an iframe. Add `&widget=` and the element's attributes."),
  expires_at: instantSchema.nullable(),
});

export const ownTokenSchema = z.object({
  frame_url: z.string(),
  origins: z.array(z.string()).nullable(),
  expires_at: instantSchema.nullable(),
});

export const accessTokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: tokenKindSchema,
  devices: z.array(z.string()).nullable(),
  origins: z.array(z.string()).nullable(),
  expires_at: instantSchema.nullable(),
  last_used_at: instantSchema.nullable().describe('To within a minute.'),
  created_at: instantSchema,
});

export const accessTokensSchema = z.object({ tokens: z.array(accessTokenSchema) });

export type TokenKind = z.infer<typeof tokenKindSchema>;
export type NewAccessToken = z.infer<typeof newAccessTokenSchema>;
export type IssuedToken = z.infer<typeof issuedTokenSchema>;
export type OwnToken = z.infer<typeof ownTokenSchema>;
export type AccessToken = z.infer<typeof accessTokenSchema>;
