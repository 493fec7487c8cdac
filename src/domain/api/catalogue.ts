import { z } from 'zod';
import { serialKey } from '../devices/serials';
import { instantSchema, requiredText, text } from './common';
import { serialSchema } from './devices';

const MAX_BULK_ENTRIES = 5000;

export const catalogueEntrySchema = z.object({
  id: z.string(),
  device_serial: z.string(),
  device_model: z.string(),
  manufacturer: z.string(),
  batch_number: z.string().nullable(),
  manufacturing_date: z.string().nullable(),
  notes: z.string().nullable(),
  is_active: z.boolean(),
  last_activity: instantSchema.nullable(),
  online: z.boolean().nullable().describe('Null until a device with this serial has reported.'),
  devices_count: z.number(),
  used_by_devices: z.string().nullable(),
  reserved_for: z.string().nullable().describe('The id of the only user who may add it.'),
  has_factory_key: z.boolean(),
  created_at: instantSchema,
});

export const newCatalogueEntrySchema = z.object({
  device_serial: serialSchema.refine(serialKey, 'must not be empty'),
  device_model: requiredText(100),
  manufacturer: text(200).nullish(),
  batch_number: text(100).nullish(),
  manufacturing_date: z
    .union([z.iso.date(), z.literal('')], 'must be a date, YYYY-MM-DD')
    .nullish(),
  notes: text(2000).nullish(),
  reserved_for: text(100).nullish().describe("A user's id or username."),
});

export const catalogueChangeSchema = newCatalogueEntrySchema
  .omit({ device_serial: true })
  .extend({ is_active: z.boolean() })
  .partial();

export const catalogueQuerySchema = z.object({
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  limit: z.coerce.number().int().min(1).max(1000).default(10),
  search: text(100).optional(),
});

export const cataloguePageSchema = z.object({
  data: z.array(catalogueEntrySchema),
  pagination: z.object({
    page: z.number(),
    limit: z.number(),
    total: z.number(),
    pages: z.number(),
  }),
});

export const catalogueAnswerSchema = z.object({
  success: z.literal(true),
  data: catalogueEntrySchema,
});

export const bulkSchema = z.object({
  devices: z
    .array(z.unknown().describe('As for one entry. A bad one is skipped, with its reason.'))
    .min(1)
    .max(MAX_BULK_ENTRIES),
});

export const bulkAnswerSchema = z.object({
  success: z.literal(true),
  results: z.object({
    added: z.number(),
    skipped: z.number(),
    errors: z.array(
      z.object({
        index: z.number(),
        code: z.enum(['invalid_input', 'serial_exists']),
        message: z.string(),
        field: z.string().optional(),
      }),
    ),
  }),
});

export type CatalogueEntry = z.infer<typeof catalogueEntrySchema>;
export type NewCatalogueEntry = z.infer<typeof newCatalogueEntrySchema>;
export type CatalogueChange = z.infer<typeof catalogueChangeSchema>;
export type CatalogueQuery = z.infer<typeof catalogueQuerySchema>;
export type CataloguePage = z.infer<typeof cataloguePageSchema>;
export type BulkResults = z.infer<typeof bulkAnswerSchema>['results'];
