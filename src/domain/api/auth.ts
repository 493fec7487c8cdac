import { z } from 'zod';
import { MIN_PASSWORD_LENGTH, PHONE_PATTERN } from '../people/accounts';
import {
  doneSchema,
  instantSchema,
  languageSchema,
  requiredText,
  text,
  timeZoneSchema,
} from './common';

const MAX_PASSWORD_LENGTH = 1024;

export const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `must have at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(MAX_PASSWORD_LENGTH);

const typedPasswordSchema = z.string().min(1, 'must not be empty').max(MAX_PASSWORD_LENGTH);

const roleSchema = z.enum(['admin', 'user']);

const userSchema = z.object({
  id: z.string(),
  name: z.string(),
  username: z.string(),
  email: z.string(),
  phone: z.string(),
  role: roleSchema,
  approved: z.boolean(),
  disabled: z.boolean(),
  created_at: instantSchema,
});

export const registerSchema = z.object({
  name: requiredText(200),
  username: requiredText(100),
  email: text(254).regex(z.regexes.html5Email, 'must be an e-mail address'),
  password: passwordSchema,
  phone: text(40).regex(PHONE_PATTERN, 'must be seven or more digits, spaces, + or -'),
  timezone: timeZoneSchema.optional().describe("The zone that the user's farm starts with."),
  language: languageSchema.optional().describe("The language that the user's messages start in."),
  invitation: text(200)
    .optional()
    .describe("An invitation's token, to join its farm or organisation at once."),
});

export const registeredSchema = doneSchema.extend({ user: userSchema });

export const loginSchema = z.object({
  username: requiredText(100),
  password: typedPasswordSchema,
  timezone: timeZoneSchema.optional().describe("Becomes the user's farm's zone if it has none."),
});

const arrivalSchema = z.object({
  user: userSchema,
  start_farm_id: z
    .string()
    .optional()
    .describe('A farm that the user has joined, while their own is empty.'),
});

export const sessionSchema = arrivalSchema.extend({ token: z.string() });

export const verifySchema = arrivalSchema.extend({
  valid: z.literal(true),
  public_url: z.string().nullable().describe('The address that people use, where it is set.'),
});

export const usersSchema = z.object({ users: z.array(userSchema) });

export const approvalSchema = z.object({
  approved: z.boolean().describe('False rejects the request and removes it.'),
});

export const userAnswerSchema = z.object({ user: userSchema });

export const userChangeSchema = z.object({ role: roleSchema, disabled: z.boolean() }).partial();

export const profileChangeSchema = registerSchema
  .pick({ name: true, email: true, phone: true })
  .partial();

export const passwordChangeSchema = z.object({
  current_password: typedPasswordSchema,
  new_password: passwordSchema,
});

export const resetLinkSchema = z.object({
  token: z.string().describe('Shown once. The link is /reset-password#token=TOKEN.'),
  expires_at: instantSchema,
});

export const linkTokenSchema = z.object({ token: text(200) });

export const linkHolderSchema = userSchema.pick({ username: true }).extend({
  refusal: z
    .enum(['account_disabled', 'pending_approval'])
    .optional()
    .describe('Why a new password will not let them log in.'),
});

export const passwordResetSchema = linkTokenSchema.extend({ password: passwordSchema });

export type User = z.infer<typeof userSchema>;
export type Registration = z.infer<typeof registerSchema>;
export type Login = z.infer<typeof loginSchema>;
export type Session = z.infer<typeof sessionSchema>;
export type UserChange = z.infer<typeof userChangeSchema>;
export type ProfileChange = z.infer<typeof profileChangeSchema>;
export type PasswordChange = z.infer<typeof passwordChangeSchema>;
export type ResetLink = z.infer<typeof resetLinkSchema>;
export type LinkHolder = z.infer<typeof linkHolderSchema>;
