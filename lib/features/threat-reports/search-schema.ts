import { z } from 'zod';
import { FLAG_FILTERS, LIST_FILTERS, TEXT_FILTERS } from '@/lib/intel/threat-reports';

const each = <Name extends string, Schema extends z.ZodType>(names: readonly Name[], schema: Schema) =>
  z.object(Object.fromEntries(names.map((name) => [name, schema])) as Record<Name, Schema>).partial().shape;

export const phrase = z.string().max(1000, 'a search can hold up to 1,000 characters');

export const searchSchema = z.object({
  ...each(LIST_FILTERS, z.array(phrase)),
  ...each(FLAG_FILTERS, z.literal(true)),
  ...each(TEXT_FILTERS, phrase),
});
